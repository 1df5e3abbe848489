package io.sparrow.learning;

import io.sparrow.coding.Mask;
import io.sparrow.coding.Preparation;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.internal.Require;
import java.util.function.BooleanSupplier;

/** What {@link LearnerBuilder} collects. Zero atoms leaves the count to the learner. */
record LearnerSettings(
    int atoms,
    int iterations,
    double tolerance,
    long seed,
    Preparation preparation,
    Parallelism parallelism,
    ProgressListener listener,
    BooleanSupplier cancellation,
    long budgetNanos) {

  /** Checks the signals and returns them prepared: the same matrix where there is nothing to do. */
  Matrix prepare(Matrix signals) {
    Require.atLeast("the number of signals", signals.rows(), 1);
    Require.atLeast("the length of a signal", signals.columns(), 1);
    Require.finite("the signal", signals);
    return preparation.isNone() ? signals : preparation.apply(signals);
  }

  /** Returns a prepared copy, with 0 for each missing value. */
  Matrix prepare(Matrix signals, Mask mask) {
    Require.shape("signals", signals, mask.rows(), mask.columns());
    if (!preparation.isNone()) {
      throw Require.failure("the preparation", preparation, "none with a mask");
    }
    Matrix observed = Matrix.zeros(signals.rows(), signals.columns());
    for (int row = 0; row < signals.rows(); row++) {
      for (int j = 0; j < signals.columns(); j++) {
        observed.set(row, j, mask.isObserved(row, j) ? signals.get(row, j) : 0);
      }
    }
    return prepare(observed);
  }
}
