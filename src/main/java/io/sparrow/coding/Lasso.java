package io.sparrow.coding;

import io.sparrow.io.internal.Archive;
import io.sparrow.linalg.internal.Require;
import java.io.IOException;

/**
 * The lasso: the code a that minimises ½‖x − Σ a_j·d_j‖² + λ·Σ|a_j|, optionally with every a_j ≥ 0.
 * The atoms count as given, so a longer atom is a cheaper one.
 *
 * <p>A code whose stop reason is {@link StopReason#CONVERGED} meets the optimality conditions. One
 * that does not has {@link StopReason#ITERATION_CAP}.
 *
 * <p>Immutable and shared between threads. It allocates as {@link Coder} describes.
 */
public final class Lasso extends Coder {
  static final String NAME = "lasso";

  final double lambda;
  final boolean nonNegative;
  final int maxIterations;

  private Lasso(Builder builder) {
    super(builder.dictionary);
    lambda = builder.lambda;
    nonNegative = builder.nonNegative;
    maxIterations = builder.maxIterations > 0 ? builder.maxIterations : 10_000 + 20 * maxEntries();
    dictionary().gram();
  }

  /** Starts the settings. */
  public static Builder builder(Dictionary dictionary) {
    return new Builder(dictionary);
  }

  /** λ, the weight of the penalty. */
  public double lambda() {
    return lambda;
  }

  /** Whether every coefficient is kept at 0 or above. */
  public boolean isNonNegative() {
    return nonNegative;
  }

  @Override
  public int maxEntries() {
    return Math.min(dimension(), dictionary().atomCount());
  }

  @Override
  public Workspace newWorkspace() {
    return new LassoWorkspace(this);
  }

  @Override
  void save(Archive archive) {
    archive.put("coder", NAME);
    archive.put("lambda", lambda);
    archive.put("non_negative", nonNegative ? 1 : 0);
    archive.put("max_iterations", maxIterations);
  }

  static Lasso load(Dictionary dictionary, Archive archive) throws IOException {
    return builder(dictionary)
        .lambda(archive.number("lambda"))
        .nonNegative(archive.integer("non_negative") != 0)
        .maxIterations(archive.integer("max_iterations"))
        .build();
  }

  /** The settings of a {@link Lasso}. For one thread. */
  public static final class Builder {
    private final Dictionary dictionary;
    private double lambda = 0.1;
    private boolean nonNegative;
    private int maxIterations;

    private Builder(Dictionary dictionary) {
      this.dictionary = dictionary;
    }

    /** The weight of the penalty. The default, 0.1, suits signals and atoms of unit norm. */
    public Builder lambda(double lambda) {
      this.lambda = Require.nonNegative("lambda", lambda);
      return this;
    }

    /** Keeps every coefficient at 0 or above. The default is false. */
    public Builder nonNegative(boolean nonNegative) {
      this.nonNegative = nonNegative;
      return this;
    }

    /** The cap on the iterations for one signal. The default is over 10,000. */
    public Builder maxIterations(int count) {
      maxIterations = Require.atLeast("maxIterations", count, 1);
      return this;
    }

    /** Makes the coder. */
    public Lasso build() {
      return new Lasso(this);
    }
  }
}
