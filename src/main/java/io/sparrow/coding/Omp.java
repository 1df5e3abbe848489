package io.sparrow.coding;

import io.sparrow.coding.greedy.GreedyAlgorithm.Rule;

/**
 * Orthogonal matching pursuit: adds the atom most correlated with the residual, refits all
 * coefficients by least squares, and repeats until a limit is reached or no atom helps.
 * Correlations are divided by the atoms' norms over the observed values, and a tie goes to the
 * lowest index.
 *
 * <p>Immutable and shared between threads. It allocates as {@link Coder} describes.
 */
public final class Omp extends GreedyCoder {
  private final boolean nonNegative;

  private Omp(Builder builder) {
    super(
        builder.dictionary,
        builder.nonNegative ? Rule.NON_NEGATIVE_OMP : Rule.OMP,
        builder.limits());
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
  public Builder toBuilder() {
    return builder(dictionary()).limits(limits).nonNegative(nonNegative);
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
