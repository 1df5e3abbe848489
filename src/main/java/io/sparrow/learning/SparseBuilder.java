package io.sparrow.learning;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Omp;
import io.sparrow.learning.run.FixedAtoms;
import io.sparrow.learning.run.LearnerSettings;
import io.sparrow.learning.run.SparseSettings;
import io.sparrow.linalg.check.Require;
import java.util.Objects;
import java.util.function.Function;

/**
 * The settings of the learners that take any {@link Coder}: {@link SimCo}, {@link KSvd}, {@link
 * Mod} and {@link Online}. By default they learn 2·d atoms from {@link Start#DATA}, with a
 * tolerance of 0. A builder is for one thread, and allocates next to nothing.
 *
 * @param <B> the builder's own type, so that calls chain
 */
public abstract class SparseBuilder<B extends SparseBuilder<B>> extends LearnerBuilder<B> {
  Function<Dictionary, Coder> coder = dictionary -> Omp.builder(dictionary).build();
  private boolean replaceAtoms = true;
  private FixedAtoms fixed = FixedAtoms.NONE;

  SparseBuilder(int defaultIterations) {
    super(defaultIterations, 0, Start.DATA);
  }

  SparseBuilder(LearnerSettings settings, SparseSettings sparse) {
    super(settings);
    coder = sparse.newCoder();
    replaceAtoms = sparse.replaceAtoms();
    fixed = sparse.fixed();
  }

  final SparseSettings sparseSettings(LearnerSettings common) {
    if (common.atoms() > 0) {
      fixed.requireFewerThan(common.atoms());
    }
    return new SparseSettings(coder, replaceAtoms, fixed, common.precision());
  }

  /** Codes by {@link Omp} with this many atoms, in place of any earlier {@link #coder}. */
  public B sparsity(int atoms) {
    Require.atLeast("sparsity", atoms, 1);
    return coder(dictionary -> Omp.builder(dictionary).sparsity(atoms).build());
  }

  /**
   * Makes the coder, for learning and for the model, over the dictionary that it is given. The
   * default is {@link Omp}, or for {@link Online} the lasso, with its own defaults.
   */
  public B coder(Function<Dictionary, ? extends Coder> newCoder) {
    Objects.requireNonNull(newCoder, "newCoder");
    coder =
        dictionary -> {
          Coder made = newCoder.apply(dictionary);
          if (made.dictionary() != dictionary) {
            throw Require.failure(
                "coder", "over other atoms", "one over the dictionary it is given");
          }
          return made;
        };
    return self();
  }

  /**
   * Makes these the first atoms of the dictionary, and keeps them exactly as given while the rest
   * learn. They count among the {@link #atoms}, and take the first places of a given start.
   */
  public B fixedAtoms(Dictionary dictionary) {
    fixed = FixedAtoms.of(Objects.requireNonNull(dictionary, "dictionary"));
    return self();
  }

  /**
   * Whether an unused atom gives way to a badly coded signal. Except in {@link Online}, so does one
   * that nearly repeats another, and now and then one that carries very little. The default is
   * true.
   */
  public B replaceAtoms(boolean replace) {
    replaceAtoms = replace;
    return self();
  }
}
