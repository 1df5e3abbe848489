package io.sparrow.learning.online;

import io.sparrow.learning.run.LearnerSettings;
import io.sparrow.learning.run.SparseSettings;

/** The settings of an online run. */
public record OnlineSettings(
    LearnerSettings common,
    SparseSettings sparse,
    int batchSize,
    double forgetting,
    boolean nonNegativeAtoms) {
  public OnlineSettings {
    if (nonNegativeAtoms) {
      sparse.fixed().requireNonNegative();
    }
  }
}
