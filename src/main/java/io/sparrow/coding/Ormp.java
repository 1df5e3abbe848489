package io.sparrow.coding;

import io.sparrow.io.archive.Archive;

/**
 * Order-recursive matching pursuit, which SPAMS calls OMP: adds the atom that leaves the smallest
 * residual once all coefficients are refitted. It differs from {@link Omp} where atoms are alike.
 *
 * <p>Immutable and shared between threads. It allocates as {@link Coder} describes.
 */
public final class Ormp extends GreedyCoder {
  static final String NAME = "ormp";

  private Ormp(Builder builder) {
    super(builder);
  }

  /** Starts the settings. With no limit set, a code has d / 10 atoms, and at least one. */
  public static Builder builder(Dictionary dictionary) {
    return new Builder(dictionary);
  }

  @Override
  StopReason advance(Search search) {
    return search.addStrongest(false) ? search.limitReached() : StopReason.CONVERGED;
  }

  @Override
  Workspace newGramWorkspace() {
    return suitsGram() ? new OrmpWorkspace(this) : null;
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

  /** The settings of an {@link Ormp}. For one thread. */
  public static final class Builder extends GreedyBuilder<Builder> {
    private Builder(Dictionary dictionary) {
      super(dictionary);
    }

    /** Makes the coder. */
    public Ormp build() {
      return new Ormp(this);
    }
  }
}
