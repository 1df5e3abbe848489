package io.sparrow.learning;

import io.sparrow.learning.alternating.AtomUpdate;
import io.sparrow.learning.alternating.Factorisation;
import io.sparrow.learning.alternating.KSvdUpdate;

/**
 * K-SVD, from Aharon, Elad and Bruckstein, "K-SVD: An Algorithm for Designing Overcomplete
 * Dictionaries for Sparse Representation". Its update takes the atoms in turn, and refits each with
 * its coefficients to what the others leave. The objective is ‖X − DA‖².
 *
 * <p>Immutable and shared between threads. It allocates as {@link AlternatingLearner} describes,
 * and holds a residual per signal. Threads share the coding, but not the sweep over the atoms.
 */
public final class KSvd extends AlternatingLearner {
  private final boolean exact;

  private KSvd(Builder builder) {
    super(builder);
    exact = builder.exact;
  }

  /** Starts the settings. */
  public static Builder builder() {
    return new Builder();
  }

  @Override
  public Builder toBuilder() {
    return new Builder(this);
  }

  @Override
  AtomUpdate newUpdate(Factorisation state) {
    return new KSvdUpdate(state, exact);
  }

  /** The settings of a {@link KSvd}. It is for one thread, and allocates next to nothing. */
  public static final class Builder extends AlternatingBuilder<Builder> {
    private boolean exact;

    private Builder() {}

    private Builder(KSvd learner) {
      super(learner);
      exact = learner.exact;
    }

    /**
     * Whether an atom becomes the leading singular vector of its residual. The default is false:
     * approximate K-SVD, which takes one power iteration towards it and learns about as well.
     */
    public Builder exact(boolean exact) {
      this.exact = exact;
      return this;
    }

    @Override
    public KSvd build() {
      return new KSvd(this);
    }
  }
}
