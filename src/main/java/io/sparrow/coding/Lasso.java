package io.sparrow.coding;

import io.sparrow.coding.lasso.LassoAlgorithm;
import io.sparrow.coding.lasso.LassoSettings;
import io.sparrow.linalg.check.Require;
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
  /** How the code is found. Both solvers reach the same minimum. */
  public enum Solver {
    /** Moves atoms in and out of the code: exact, and by far the faster. */
    ACTIVE_SET,
    /**
     * The alternating direction method of multipliers, as in the JSDL paper. It needs the
     * dictionary's Gram matrix, and adds 8·K² bytes to it the first time that it tries each of up
     * to 12 values of ρ.
     */
    ADMM
  }

  private final LassoSettings settings;
  private final Solver solver;

  private Lasso(Dictionary dictionary, LassoSettings settings, Solver solver) {
    super(dictionary, new LassoAlgorithm(settings, solver == Solver.ADMM));
    this.settings = settings;
    this.solver = solver;
  }

  /** Starts the settings. */
  public static Builder builder(Dictionary dictionary) {
    return new Builder(dictionary);
  }

  /** λ, the weight of the penalty. */
  public double lambda() {
    return settings.lambda();
  }

  /** Whether every coefficient is kept at 0 or above. */
  public boolean isNonNegative() {
    return settings.nonNegative();
  }

  /** How the code is found. */
  public Solver solver() {
    return solver;
  }

  /** The cap on the iterations for one signal, as asked for or by default. */
  public int maxIterations() {
    return settings.maxIterations();
  }

  /** The relative size of its residuals at which ADMM stops. */
  public double tolerance() {
    return settings.tolerance();
  }

  /** Starts new settings from this coder's, over the same dictionary. */
  public Builder toBuilder() {
    return builder(dictionary())
        .lambda(lambda())
        .nonNegative(isNonNegative())
        .solver(solver)
        .maxIterations(maxIterations())
        .tolerance(tolerance());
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
      this.dictionary = Objects.requireNonNull(dictionary, "dictionary");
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
      boolean byAdmm = solver == Solver.ADMM;
      if (byAdmm && !dictionary.atoms.gramFits()) {
        throw Require.failure(
            "solver",
            "ADMM",
            "ACTIVE_SET, since the Gram matrix of "
                + dictionary.atomCount()
                + " atoms does not fit");
      }
      int cap =
          maxIterations > 0
              ? maxIterations
              : LassoAlgorithm.usualIterations(dictionary.atoms, byAdmm);
      return new Lasso(dictionary, new LassoSettings(lambda, nonNegative, cap, tolerance), solver);
    }
  }
}
