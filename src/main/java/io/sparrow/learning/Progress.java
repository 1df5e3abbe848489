package io.sparrow.learning;

import io.sparrow.coding.Model;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/**
 * One fit's clock, objectives and stopping rules: {@code while (progress.goesOn()) … record(f)}.
 */
final class Progress implements BooleanSupplier {
  /**
   * Longer fits double the record now and then, rather than reserve for a cap that they never
   * reach.
   */
  private static final int RESERVED_ITERATIONS = 4096;

  private final Learner learner;
  private final Thread caller = Thread.currentThread();
  private final long start = System.nanoTime();
  private double[] objectives;
  private int iterations;

  /** Null until the fit has a reason to end. */
  volatile Outcome outcome;

  Progress(Learner learner) {
    this.learner = learner;
    objectives = new double[Math.min(learner.iterations, RESERVED_ITERATIONS)];
  }

  /** Whether another iteration should start. */
  boolean goesOn() {
    if (outcome == null && iterations == learner.iterations) {
      outcome = Outcome.ITERATION_CAP;
    }
    return outcome == null && !isCutShort();
  }

  /** Whether to drop the iteration under way. Any working thread may ask. */
  boolean isCutShort() {
    if (caller.isInterrupted()
        || learner.cancellation != null && learner.cancellation.getAsBoolean()) {
      outcome = Outcome.CANCELLED;
    } else if (System.nanoTime() - start >= learner.budgetNanos) {
      outcome = Outcome.TIME_BUDGET;
    }
    return wasCutShort();
  }

  /** {@link #isCutShort}, for the coders. */
  @Override
  public boolean getAsBoolean() {
    return isCutShort();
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
            || Math.abs(objective - previous) < learner.tolerance * Math.abs(previous);
    if (outcome == null && learner.tolerance > 0 && settled) {
      outcome = Outcome.CONVERGED;
    }
    if (iterations == objectives.length) {
      objectives = Arrays.copyOf(objectives, 2 * iterations + 1);
    }
    objectives[iterations++] = objective;
    if (learner.listener != null) {
      learner.listener.onIteration(iterations, objective);
    }
  }

  double[] objectives() {
    return Arrays.copyOf(objectives, iterations);
  }

  /** The condition number is NaN where there is none. */
  Fit toFit(Model model, double conditionNumber) {
    return new Fit(model, new Report(objectives(), outcome, conditionNumber));
  }
}
