package io.sparrow.learning;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Omp;
import io.sparrow.linalg.internal.Require;
import java.util.Objects;
import java.util.function.Function;

/**
 * The settings that {@link SimCo}, {@link KSvd} and {@link Mod} share. By default they learn 2·d
 * atoms in 50 iterations, with a tolerance of 0. A builder is for one thread.
 *
 * @param <B> the builder's own type, so that calls chain
 */
public abstract class AlternatingBuilder<B extends AlternatingBuilder<B>>
    extends LearnerBuilder<B> {
  Function<Dictionary, ? extends Coder> coder = dictionary -> Omp.builder(dictionary).build();
  Start start = Start.DATA;
  Dictionary givenStart;
  boolean replaceAtoms = true;

  AlternatingBuilder() {
    super(50, 0);
  }

  @Override
  public abstract AlternatingLearner build();

  /** Codes by {@link Omp} with this many atoms, in place of any earlier {@link #coder}. */
  public B sparsity(int atoms) {
    Require.atLeast("sparsity", atoms, 1);
    return coder(dictionary -> Omp.builder(dictionary).sparsity(atoms).build());
  }

  /**
   * Makes the coder, for learning and for the model, over the dictionary that it is given. The
   * default is {@link Omp} with its own defaults.
   */
  public B coder(Function<Dictionary, ? extends Coder> newCoder) {
    coder = Objects.requireNonNull(newCoder, "newCoder");
    return self();
  }

  /** Where the first atoms come from. The default is {@link Start#DATA}. */
  public B start(Start start) {
    this.start = Objects.requireNonNull(start, "start");
    givenStart = null;
    return self();
  }

  /** Starts from these atoms, scaled to unit norm. They also settle how many there are. */
  public B start(Dictionary dictionary) {
    givenStart = Objects.requireNonNull(dictionary, "dictionary");
    return self();
  }

  /**
   * Whether an atom that no signal uses, or that nearly repeats another, gives way to a badly coded
   * signal after each iteration. In long fits the weakest atom does so too, now and then, if it
   * carries very little. The default is true.
   */
  public B replaceAtoms(boolean replace) {
    replaceAtoms = replace;
    return self();
  }
}
