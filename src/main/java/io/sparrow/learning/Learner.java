package io.sparrow.learning;

import io.sparrow.linalg.Matrix;

/**
 * Immutable settings that turn signals into a model. Threads may share one; each fit allocates its
 * own state. Only Sparrow extends this class.
 */
public abstract class Learner {
  final LearnerSettings settings;

  Learner(LearnerBuilder<?> builder) {
    settings = builder.settings();
  }

  /** Learns from signals, one per row, and leaves them unchanged. */
  public abstract Fit fit(Matrix signals);
}
