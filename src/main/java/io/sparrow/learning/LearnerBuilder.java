package io.sparrow.learning;

import io.sparrow.coding.Preparation;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.internal.Require;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * The settings that every learner has. A builder is for one thread, and may build many learners.
 *
 * @param <B> the builder's own type, so that calls chain
 */
public abstract class LearnerBuilder<B extends LearnerBuilder<B>> {
  private int atoms;
  private int iterations;
  private double tolerance;
  private long seed;
  private Preparation preparation = Preparation.none();
  private Parallelism parallelism = Parallelism.sequential();
  private ProgressListener listener = (iteration, objective) -> {};
  private BooleanSupplier cancellation = () -> false;
  private long budgetNanos = Long.MAX_VALUE;

  LearnerBuilder(int defaultIterations, double defaultTolerance) {
    iterations = defaultIterations;
    tolerance = defaultTolerance;
  }

  abstract B self();

  /** Makes the learner. */
  public abstract Learner build();

  /** How many atoms to learn. */
  public B atoms(int count) {
    atoms = Require.atLeast("atoms", count, 1);
    return self();
  }

  /** The cap on iterations. */
  public B iterations(int count) {
    iterations = Require.atLeast("iterations", count, 0);
    return self();
  }

  /** Stops when an iteration changes the objective by less than this share of it; 0 never does. */
  public B tolerance(double relativeChange) {
    tolerance = Require.nonNegative("tolerance", relativeChange);
    return self();
  }

  /** Fixes every random choice. The default is 0. */
  public B seed(long seed) {
    this.seed = seed;
    return self();
  }

  /** What is done to each signal first. The model remembers it. The default is nothing. */
  public B preparation(Preparation preparation) {
    this.preparation = Objects.requireNonNull(preparation, "preparation");
    return self();
  }

  /** The threads to use. The default is the caller's alone. */
  public B parallelism(Parallelism parallelism) {
    this.parallelism = Objects.requireNonNull(parallelism, "parallelism");
    return self();
  }

  /** Hears of each iteration, on the thread that called {@code fit}. */
  public B listener(ProgressListener listener) {
    this.listener = Objects.requireNonNull(listener, "listener");
    return self();
  }

  /**
   * Ends the fit, with the model so far, once this is true. Any working thread may ask it.
   * Interrupting the thread that called {@code fit} does the same, and leaves its interrupt flag
   * set.
   */
  public B cancelWhen(BooleanSupplier cancelled) {
    cancellation = Objects.requireNonNull(cancelled, "cancelled");
    return self();
  }

  /** Ends the fit, with the model so far, once it has run this long. */
  public B timeBudget(Duration budget) {
    if (budget.isNegative()) {
      throw Require.failure("timeBudget", budget, "0 or more");
    }
    budgetNanos = TimeUnit.NANOSECONDS.convert(budget);
    return self();
  }

  final LearnerSettings settings() {
    return new LearnerSettings(
        atoms,
        iterations,
        tolerance,
        seed,
        preparation,
        parallelism,
        listener,
        cancellation,
        budgetNanos);
  }
}
