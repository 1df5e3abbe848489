package io.sparrow.coding;

import io.sparrow.io.archive.Archive;

/**
 * Subspace Pursuit (Dai and Milenkovic, "Subspace Pursuit for Compressive Sensing Signal
 * Reconstruction"): adds the s atoms most correlated with the residual, fits them all, keeps the s
 * that contribute most, and repeats while the residual shrinks. So it can undo a wrong choice.
 *
 * <p>Given a bound on the residual, it starts from one atom and raises s until the bound is met.
 *
 * <p>Immutable and shared between threads. It allocates as {@link Coder} describes.
 */
public final class SubspacePursuit extends GreedyCoder {
  static final String NAME = "sp";

  /** The cap on the rounds for one value of s. A handful is usual. */
  private static final int MAX_ROUNDS = 100;

  /** A residual that shrinks by less than this factor has changed by rounding alone. */
  private static final double PROGRESS = 1 - 1e-13;

  private SubspacePursuit(Builder builder) {
    super(builder);
  }

  /** Starts the settings. With no limit set, a code has d / 10 atoms, and at least one. */
  public static Builder builder(Dictionary dictionary) {
    return new Builder(dictionary);
  }

  @Override
  int searchCapacity() {
    return Math.min(2 * maxEntries(), Math.min(dimension(), dictionary().atomCount()));
  }

  @Override
  StopReason advance(Search search) {
    if (search.target == 0) {
      search.target = maxResidual < 0 ? maxEntries() : 1;
    }
    if (improve(search)) {
      if (search.isWithinBound()) {
        return StopReason.RESIDUAL;
      }
      return ++search.rounds == MAX_ROUNDS ? StopReason.ITERATION_CAP : null;
    }
    if (search.size == search.target && search.target < maxEntries()) {
      search.target++;
      search.rounds = 0;
      return null;
    }
    return search.size == sparsity ? StopReason.SPARSITY : StopReason.CONVERGED;
  }

  /** Expands and prunes, and goes back to the old atoms unless the new ones are better. */
  private static boolean improve(Search search) {
    double before = search.residualNorm();
    int held = search.remember();
    int added = 0;
    while (added < search.target && search.addStrongest(false)) {
      added++;
    }
    if (added == 0) {
      return false;
    }
    prune(search);
    if (search.size > held || search.residualNorm() < PROGRESS * before) {
      return true;
    }
    search.changeTo(search.remembered, held);
    return false;
  }

  private static void prune(Search search) {
    search.solve();
    double[] shares = search.keptValues;
    for (int k = 0; k < search.size; k++) {
      shares[k] = search.contribution(k);
    }
    for (int left = search.size; left > 0; left--) {
      int weakest = 0;
      for (int k = 1; k < search.size; k++) {
        weakest =
            shares[weakest] < 0 || shares[k] >= 0 && shares[k] <= shares[weakest] ? k : weakest;
      }
      if (left <= search.target && shares[weakest] > Basis.NEGLIGIBLE) {
        break;
      }
      shares[weakest] = -1;
    }
    search.keepPositive();
  }

  @Override
  public Builder toBuilder() {
    return builder(dictionary()).limits(sparsity(), maxResidual(), maxRmsResidual());
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  void save(Archive archive) {
    saveLimits(NAME, archive);
  }

  /** The settings of a {@link SubspacePursuit}. For one thread. */
  public static final class Builder extends GreedyBuilder<Builder> {
    private Builder(Dictionary dictionary) {
      super(dictionary);
    }

    /** Makes the coder. */
    public SubspacePursuit build() {
      return new SubspacePursuit(this);
    }
  }
}
