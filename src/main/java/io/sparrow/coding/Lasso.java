package io.sparrow.coding;

import io.sparrow.coding.joint.RidgeLadder;
import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.io.IOException;
import java.util.Objects;

/**
 * The lasso: the code a that minimises ½‖x − Σ a_j·d_j‖² + λ·Σ|a_j|, optionally with every a_j ≥ 0.
 * The atoms count as given, so a longer atom is a cheaper one.
 *
 * <p>A code whose stop reason is {@link StopReason#CONVERGED} meets the optimality conditions. Any
 * other has {@link StopReason#ITERATION_CAP}.
 *
 * <p>Immutable and shared between threads. It allocates as {@link Coder} describes.
 */
public final class Lasso extends Coder {
  static final String NAME = "lasso";

  /** How the code is found. Both solvers reach the same minimum. */
  public enum Solver {
    /** Moves atoms in and out of the code: exact, and by far the faster. */
    ACTIVE_SET,
    /**
     * The alternating direction method of multipliers, as in the JSDL paper. It needs the
     * dictionary's Gram matrix, and allocates 8·K² bytes the first time that it tries each of up to
     * 12 values of ρ.
     */
    ADMM
  }

  final double lambda;
  final boolean nonNegative;
  final int maxIterations;
  final double tolerance;

  /** Null unless the solver is ADMM. */
  private final RidgeLadder ladder;

  private int ladderRevision;

  private Lasso(Builder builder) {
    super(builder.dictionary);
    lambda = builder.lambda;
    nonNegative = builder.nonNegative;
    tolerance = builder.tolerance;
    dictionary().gram();
    ladder = builder.solver == Solver.ADMM ? new RidgeLadder(gram()) : null;
    maxIterations = builder.maxIterations > 0 ? builder.maxIterations : 10_000 + 20 * maxEntries();
  }

  private Matrix gram() {
    int count = dictionary().atomCount();
    if (dictionary().gram() == null) {
      throw Require.failure(
          "solver",
          "ADMM",
          "ACTIVE_SET, since the Gram matrix of " + count + " atoms does not fit");
    }
    return Matrix.wrap(dictionary().gram(), 0, count, count, dictionary().paddedCount);
  }

  /** ADMM's factors, of the atoms as a learner last left them. */
  synchronized RidgeLadder ladder() {
    if (ladderRevision != dictionary().revision) {
      ladderRevision = dictionary().revision;
      ladder.reload(gram());
    }
    return ladder;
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

  /** How the code is found. */
  public Solver solver() {
    return ladder == null ? Solver.ACTIVE_SET : Solver.ADMM;
  }

  /** The cap on the iterations for one signal, as asked for or by default. */
  public int maxIterations() {
    return maxIterations;
  }

  /** The relative size of its residuals at which ADMM stops. */
  public double tolerance() {
    return tolerance;
  }

  /** Starts new settings from this coder's, over the same dictionary. */
  public Builder toBuilder() {
    return builder(dictionary())
        .lambda(lambda)
        .nonNegative(nonNegative)
        .solver(solver())
        .maxIterations(maxIterations)
        .tolerance(tolerance);
  }

  @Override
  public int maxEntries() {
    // The active atoms are independent; ADMM spreads a coefficient over copies of an atom.
    int count = dictionary().atomCount();
    return ladder == null ? Math.min(dimension(), count) : count;
  }

  @Override
  public Workspace newWorkspace() {
    return ladder == null ? new LassoWorkspace(this) : new AdmmLassoWorkspace(this);
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  void save(Archive archive) {
    archive.put("coder", NAME);
    archive.put("lambda", lambda);
    archive.put("non_negative", nonNegative ? 1 : 0);
    archive.put("max_iterations", maxIterations);
    if (ladder != null) {
      archive.put("admm_tolerance", tolerance);
    }
  }

  static Lasso load(Dictionary dictionary, Archive archive) throws IOException {
    Builder builder = builder(dictionary);
    if (archive.has("admm_tolerance")) {
      builder.solver(Solver.ADMM).tolerance(archive.number("admm_tolerance"));
    }
    return builder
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
    private Solver solver = Solver.ACTIVE_SET;
    private double tolerance = 1e-9;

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

    /** The default is {@link Solver#ACTIVE_SET}. */
    public Builder solver(Solver solver) {
      this.solver = Objects.requireNonNull(solver, "solver");
      return this;
    }

    /** The relative size of its residuals at which ADMM stops. The default is 1e-9. */
    public Builder tolerance(double tolerance) {
      this.tolerance = Require.positive("tolerance", tolerance);
      return this;
    }

    /** Makes the coder. */
    public Lasso build() {
      return new Lasso(this);
    }
  }
}
