package io.sparrow.learning.run;

import io.sparrow.learning.Outcome;
import io.sparrow.learning.Report;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/**
 * One fit's clock, objectives and stopping rules: {@code while (progress.goesOn()) … record(f)}.
 */
public final class Progress implements BooleanSupplier {
  /**
   * Longer fits double the record now and then, rather than reserve for a cap that they never
   * reach.
   */
  private static final int RESERVED_ITERATIONS = 4096;

  private final StopRules rules;
  private final Thread caller = Thread.currentThread();
  private final long start = System.nanoTime();
  private double[] objectives;
  private int iterations;
  private double previous = Double.NaN;

  private volatile Outcome outcome;

  public Progress(StopRules rules) {
    this.rules = rules;
    objectives = new double[Math.min(rules.iterations(), RESERVED_ITERATIONS)];
  }

  /** Whether another iteration should start. */
  public boolean goesOn() {
    if (outcome == null && iterations == rules.iterations()) {
      outcome = Outcome.ITERATION_CAP;
    }
    return outcome == null && !isCutShort();
  }

  /** Whether to drop the iteration under way. Any working thread may ask. */
  public boolean isCutShort() {
    if (caller.isInterrupted()
        || rules.cancellation() != null && rules.cancellation().getAsBoolean()) {
      outcome = Outcome.CANCELLED;
    } else if (System.nanoTime() - start >= rules.budgetNanos()) {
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
  public boolean wasCutShort() {
    return outcome == Outcome.CANCELLED || outcome == Outcome.TIME_BUDGET;
  }

  /** Null until the fit has a reason to end. */
  public Outcome outcome() {
    return outcome;
  }

  /** The cap on iterations, less those that have finished. */
  public int iterationsLeft() {
    return rules.iterations() - iterations;
  }

  /** How many iterations have finished. */
  public int iterations() {
    return iterations;
  }

  /** Ends an iteration. */
  public void record(double objective) {
    record(objective, 1);
  }

  /**
   * Ends an iteration on data that was divided by a unit. The true objective may be out of range.
   */
  public void record(double scaled, double unit) {
    boolean settled =
        scaled == previous || Math.abs(scaled - previous) < rules.tolerance() * Math.abs(previous);
    previous = scaled;
    double objective = scaled * unit * unit;
    if (outcome == null && rules.tolerance() > 0 && settled) {
      outcome = Outcome.CONVERGED;
    }
    if (iterations == objectives.length) {
      objectives = Arrays.copyOf(objectives, 2 * iterations + 1);
    }
    objectives[iterations++] = objective;
    if (rules.listener() != null) {
      rules.listener().onIteration(iterations, objective);
    }
  }

  public double[] objectives() {
    return Arrays.copyOf(objectives, iterations);
  }

  /** The report of a fit that has ended. */
  public Report report() {
    return Report.of(objectives(), outcome);
  }
}
