package io.sparrow.learning;

import java.util.Arrays;
import java.util.OptionalDouble;

/**
 * One fit's clock, objectives and stopping rules: {@code while (progress.goesOn()) … record(f)}.
 */
final class Progress {
  /**
   * Longer fits double the record now and then, rather than reserve for a cap that they never
   * reach.
   */
  private static final int RESERVED_ITERATIONS = 4096;

  private final LearnerSettings settings;
  private final Thread caller = Thread.currentThread();
  private final long start = System.nanoTime();
  private double[] objectives;
  private int iterations;
  private volatile Outcome outcome;

  Progress(LearnerSettings settings) {
    this.settings = settings;
    objectives = new double[Math.min(settings.iterations(), RESERVED_ITERATIONS)];
  }

  /** Whether another iteration should start. */
  boolean goesOn() {
    if (outcome == null && iterations == settings.iterations()) {
      outcome = Outcome.ITERATION_CAP;
    }
    return outcome == null && !isCutShort();
  }

  /** Whether to drop the iteration under way. Any working thread may ask. */
  boolean isCutShort() {
    if (caller.isInterrupted() || settings.cancellation().getAsBoolean()) {
      outcome = Outcome.CANCELLED;
    } else if (System.nanoTime() - start >= settings.budgetNanos()) {
      outcome = Outcome.TIME_BUDGET;
    }
    return wasCutShort();
  }

  /** Whether {@link #isCutShort} has said yes. */
  boolean wasCutShort() {
    return outcome == Outcome.CANCELLED || outcome == Outcome.TIME_BUDGET;
  }

  /** How many iterations have finished. */
  int iterations() {
    return iterations;
  }

  /** Ends an iteration. */
  void record(double objective) {
    double previous = iterations == 0 ? Double.NaN : objectives[iterations - 1];
    boolean settled =
        objective == previous
            || Math.abs(objective - previous) < settings.tolerance() * Math.abs(previous);
    if (outcome == null && settings.tolerance() > 0 && settled) {
      outcome = Outcome.CONVERGED;
    }
    if (iterations == objectives.length) {
      objectives = Arrays.copyOf(objectives, 2 * iterations + 1);
    }
    objectives[iterations++] = objective;
    settings.listener().onIteration(iterations, objective);
  }

  Report report(OptionalDouble conditionNumber) {
    return new Report(Arrays.copyOf(objectives, iterations), outcome, conditionNumber);
  }
}
