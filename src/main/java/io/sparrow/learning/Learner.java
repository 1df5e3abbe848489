package io.sparrow.learning;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Mask;
import io.sparrow.coding.Model;
import io.sparrow.coding.Preparation;
import io.sparrow.learning.run.LearnerSettings;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import java.util.OptionalInt;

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

  /** Returns a new builder that holds these settings. */
  public abstract LearnerBuilder<?> toBuilder();

  /** How many atoms a fit starts with. Empty where the signals decide. */
  public final OptionalInt atoms() {
    return settings.atoms() > 0 ? OptionalInt.of(settings.atoms()) : OptionalInt.empty();
  }

  /** The cap on iterations. */
  public final int iterations() {
    return settings.rules().iterations();
  }

  /** The relative change of the objective that ends a fit; 0 if none does. */
  public final double tolerance() {
    return settings.rules().tolerance();
  }

  /** What is done to each signal first. */
  public final Preparation preparation() {
    return settings.preparation();
  }

  /** The fit of raw signals, with their codes if those are wanted. The mask may be null. */
  final Fit toFit(Model model, Report report, Matrix signals, Mask mask) {
    if (!settings.keepsCodes()) {
      return new Fit(model, report);
    }
    Coder coder = model.coder();
    Parallelism threads = settings.parallelism();
    return new Fit(
        model,
        report,
        mask == null ? coder.encode(signals, threads) : coder.encode(signals, mask, threads));
  }
}
