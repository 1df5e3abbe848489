package io.sparrow.learning;

import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Preparation;
import io.sparrow.learning.run.LearnerSettings;
import io.sparrow.learning.run.StopRules;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.Precision;
import io.sparrow.linalg.check.Require;
import java.time.Duration;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/**
 * The settings that every learner has. A builder is for one thread, allocates next to nothing, and
 * may build many learners.
 *
 * @param <B> the builder's own type, so that calls chain
 */
public abstract class LearnerBuilder<B extends LearnerBuilder<B>> {
  private int atoms;
  private Start start;
  private Dictionary givenStart;
  private long seed;
  private Preparation preparation = Preparation.none();
  private Precision precision = Precision.DOUBLE;
  private Parallelism parallelism = Parallelism.sequential();
  private StopRules rules;
  private boolean keepsCodes;

  LearnerBuilder(int defaultIterations, double defaultTolerance, Start defaultStart) {
    start = defaultStart;
    rules = StopRules.of(defaultIterations, defaultTolerance);
  }

  LearnerBuilder(LearnerSettings settings) {
    start = settings.start();
    givenStart = settings.givenStart();
    atoms = givenStart == null ? settings.atoms() : 0; // Another start may bring another count.
    seed = settings.seed();
    preparation = settings.preparation();
    precision = settings.precision();
    parallelism = settings.parallelism();
    rules = settings.rules();
    keepsCodes = settings.keepsCodes();
  }

  final LearnerSettings settings() {
    int count = givenStart == null ? atoms : givenStart.atomCount();
    if (atoms > 0 && atoms != count) {
      throw Require.failure("atoms", atoms, count + ", as many as the start has");
    }
    return new LearnerSettings(
        count, start, givenStart, seed, preparation, precision, parallelism, rules, keepsCodes);
  }

  @SuppressWarnings("unchecked") // Only this package can subclass, and each builder names itself.
  final B self() {
    return (B) this;
  }

  /** Makes the learner. */
  public abstract Learner build();

  /** How many atoms to learn. */
  public B atoms(int count) {
    atoms = Require.atLeast("atoms", count, 1);
    return self();
  }

  /** Where the first atoms come from, in place of any earlier start. */
  public B start(Start start) {
    this.start = Objects.requireNonNull(start, "start");
    givenStart = null;
    return self();
  }

  /** Starts from these atoms, scaled to unit norm. They also settle how many there are. */
  public B start(Dictionary dictionary) {
    givenStart = Objects.requireNonNull(dictionary, "dictionary");
    start = null;
    return self();
  }

  /** The cap on iterations. */
  public B iterations(int count) {
    rules = rules.withIterations(count);
    return self();
  }

  /** Stops when an iteration changes the objective by less than this share of it; 0 never does. */
  public B tolerance(double relativeChange) {
    rules = rules.withTolerance(relativeChange);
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

  /**
   * The precision of the model, and of the coding between updates of the atoms. The updates, and
   * all the training of {@link Jsdl} and {@link Nmf}, are in double precision, which is the
   * default.
   */
  public B precision(Precision precision) {
    this.precision = Objects.requireNonNull(precision, "precision");
    return self();
  }

  /**
   * Whether a fit of a matrix also gives the {@link Fit#codes} of its signals, at the cost of
   * coding them once more. The default is false.
   */
  public B keepCodes(boolean keep) {
    keepsCodes = keep;
    return self();
  }

  /** The threads to use. The default is the caller's alone. */
  public B parallelism(Parallelism parallelism) {
    this.parallelism = Objects.requireNonNull(parallelism, "parallelism");
    return self();
  }

  /** Hears of each iteration, on the thread that called {@code fit}. */
  public B listener(ProgressListener listener) {
    rules = rules.withListener(listener);
    return self();
  }

  /**
   * Ends the fit, with the model so far, once this is true. Any working thread may ask it.
   * Interrupting the thread that called {@code fit} does the same, and leaves its interrupt flag
   * set.
   */
  public B cancelWhen(BooleanSupplier cancelled) {
    rules = rules.withCancellation(cancelled);
    return self();
  }

  /** Ends the fit, with the model so far, once it has run this long. */
  public B timeBudget(Duration budget) {
    rules = rules.withTimeBudget(budget);
    return self();
  }
}
