package io.sparrow.coding;

import io.sparrow.io.archive.Archive;
import java.io.IOException;

/**
 * Orthogonal matching pursuit: adds the atom most correlated with the residual, refits all
 * coefficients by least squares, and repeats until a limit is reached or no atom helps.
 * Correlations are divided by the atoms' norms over the observed values, and a tie goes to the
 * lowest index.
 *
 * <p>Immutable and shared between threads. It allocates as {@link Coder} describes.
 */
public final class Omp extends GreedyCoder {
  static final String NAME = "omp";

  private final boolean nonNegative;

  private Omp(Builder builder) {
    super(builder);
    nonNegative = builder.nonNegative;
  }

  /** Starts the settings. With no limit set, a code has d / 10 atoms, and at least one. */
  public static Builder builder(Dictionary dictionary) {
    return new Builder(dictionary);
  }

  /** Whether every coefficient is positive. */
  public boolean isNonNegative() {
    return nonNegative;
  }

  @Override
  StopReason advance(Search search) {
    if (nonNegative) {
      return search.advanceNonNegative();
    }
    return search.addStrongest(false) ? search.limitReached() : StopReason.CONVERGED;
  }

  @Override
  Workspace newGramWorkspace() {
    return suitsGram() && !nonNegative ? new OmpWorkspace(this) : null;
  }

  @Override
  public Builder toBuilder() {
    return builder(dictionary())
        .limits(sparsity(), maxResidual(), maxRmsResidual())
        .nonNegative(nonNegative);
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  void save(Archive archive) {
    saveLimits(NAME, archive);
    if (nonNegative) {
      archive.put("non_negative", 1);
    }
  }

  static Omp load(Dictionary dictionary, Archive archive) throws IOException {
    boolean nonNegative = archive.has("non_negative") && archive.integer("non_negative") != 0;
    return builder(dictionary).load(archive).nonNegative(nonNegative).build();
  }

  /** The settings of an {@link Omp}. For one thread. */
  public static final class Builder extends GreedyBuilder<Builder> {
    private boolean nonNegative;

    private Builder(Dictionary dictionary) {
      super(dictionary);
    }

    /**
     * Picks only positively correlated atoms and refits by non-negative least squares. An atom
     * whose coefficient falls to zero leaves the code.
     */
    public Builder nonNegative(boolean nonNegative) {
      this.nonNegative = nonNegative;
      return this;
    }

    /** Makes the coder. */
    public Omp build() {
      return new Omp(this);
    }
  }
}
