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
    requireSome(signals);
    Require.finite("the signal", signals);
    return preparation.isNone() ? signals : preparation.apply(signals);
  }

  /** Returns a prepared copy, with 0 for each missing value. */
  Matrix prepare(Matrix signals, Mask mask) {
    requireSome(signals);
    return preparation.apply(signals, mask);
  }

  private static void requireSome(Matrix signals) {
    Require.atLeast("the number of signals", signals.rows(), 1);
    Require.atLeast("the length of a signal", signals.columns(), 1);
  }
}
