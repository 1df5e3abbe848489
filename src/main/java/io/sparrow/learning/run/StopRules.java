package io.sparrow.learning.run;

import io.sparrow.learning.ProgressListener;
import io.sparrow.linalg.check.Require;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * When a fit ends, and who hears of its iterations. The {@code with…} methods check a builder's
 * arguments. The cancellation and the listener may be null.
 */
public record StopRules(
    int iterations,
    double tolerance,
    long budgetNanos,
    BooleanSupplier cancellation,
    ProgressListener listener) {
  /** Rules without a time budget, a cancellation or a listener. */
  public static StopRules of(int iterations, double tolerance) {
    return new StopRules(iterations, tolerance, Long.MAX_VALUE, null, null);
  }

  public StopRules withIterations(int count) {
    Require.atLeast("iterations", count, 0);
    return new StopRules(count, tolerance, budgetNanos, cancellation, listener);
  }

  public StopRules withTolerance(double relativeChange) {
    Require.nonNegative("tolerance", relativeChange);
    return new StopRules(iterations, relativeChange, budgetNanos, cancellation, listener);
  }

  public StopRules withTimeBudget(Duration budget) {
    if (budget.isNegative()) {
      throw Require.failure("timeBudget", budget, "0 or more");
    }
    return new StopRules(
        iterations, tolerance, TimeUnit.NANOSECONDS.convert(budget), cancellation, listener);
  }

  public StopRules withCancellation(BooleanSupplier cancelled) {
    Objects.requireNonNull(cancelled, "cancelled");
    return new StopRules(iterations, tolerance, budgetNanos, cancelled, listener);
  }

  public StopRules withListener(ProgressListener newListener) {
    Objects.requireNonNull(newListener, "listener");
    return new StopRules(iterations, tolerance, budgetNanos, cancellation, newListener);
  }
}
