package io.sparrow.coding;

import io.sparrow.coding.lasso.Constraint;
import io.sparrow.coding.lasso.Groups;
import io.sparrow.coding.lasso.LassoAlgorithm;
import io.sparrow.coding.lasso.LassoSettings;
import io.sparrow.coding.lasso.PenaltyTerms;
import io.sparrow.linalg.check.Require;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The lasso: the code a that minimises ½‖x − Σ a_j·d_j‖² + λ·Σ|a_j|, optionally with every a_j ≥ 0.
 * The atoms count as given, so a longer atom is a cheaper one.
 *
 * <p>Its builder also gives the rest of the family: weights, a ridge, groups of atoms, and in place
 * of λ a bound on the residual or on Σ|a_j|, or the simplex. Each takes a {@link Mask}.
 *
 * <p>A code meets the optimality conditions unless its stop reason is {@link
 * StopReason#ITERATION_CAP}.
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
     * dictionary's Gram matrix, and the first workspace adds 96·K² bytes to it, for a factor at
     * each of 12 values of ρ. If that is over a sixteenth of the largest heap, the first call that
     * needs a factor allocates its 8·K² bytes instead, even after a {@link WarmUp}.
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

  /** λ, the weight of the penalty. It is 0 where a bound or the simplex takes its place. */
  public double lambda() {
    return settings.lambda();
  }

  /** The bound on the residual's norm, if that takes the place of λ. */
  public OptionalDouble maxResidual() {
    return boundOf(Constraint.RESIDUAL);
  }

  /** The bound on Σ w_j·|a_j|, if that takes the place of λ. */
  public OptionalDouble maxL1() {
    return boundOf(Constraint.L1);
  }

  private OptionalDouble boundOf(Constraint constraint) {
    return settings.constraint() == constraint
        ? OptionalDouble.of(settings.level())
        : OptionalDouble.empty();
  }

  /** Whether the codes are shares that sum to 1. */
  public boolean isSimplex() {
    return settings.constraint() == Constraint.SIMPLEX;
  }

  /** Returns the atoms' weights in a new array, if they have any. */
  public Optional<double[]> weights() {
    return Optional.ofNullable(settings.terms().weights()).map(double[]::clone);
  }

  /** R, the weight of ½‖a‖². */
  public double ridge() {
    return settings.terms().ridge();
  }

  /** Returns each atom's group in a new array, if there are groups. */
  public Optional<int[]> groups() {
    return Optional.ofNullable(settings.terms().groups()).map(Groups::labels);
  }

  /** The share of λ that weighs single coefficients where there are groups. */
  public double l1Share() {
    return settings.terms().l1Share();
  }

  /**
   * What this coder minimises, at one signal's code: ½‖x − Σ a_j·d_j‖² plus the penalty, and under
   * a bound on the residual Σ w_j·|a_j| alone. Allocates nothing.
   */
  public double objective(Codes codes, int signal) {
    codes.checkRoom(shape.atomCount(), 0);
    double residual = codes.residualNorm(signal);
    return settings.constraint() == Constraint.RESIDUAL
        ? settings.terms().addTo(0, 1, codes.table, signal)
        : settings.terms().addTo(residual * residual / 2, lambda(), codes.table, signal);
  }

  /** Whether every coefficient is kept at 0 or above. */
  public boolean isNonNegative() {
    return settings.nonNegative() || isSimplex();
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
    return toBuilder(dictionary());
  }

  /** Starts new settings from this coder's, over other atoms. Any weights and groups must fit. */
  public Builder toBuilder(Dictionary atoms) {
    Builder builder = builder(atoms).constrain(settings.constraint(), settings.level());
    weights().ifPresent(builder::weights);
    groups().ifPresent(builder::groups);
    if (solver == Solver.ADMM && groups().isEmpty()) {
      builder.solver(solver);
    }
    return builder
        .ridge(ridge())
        .l1Share(l1Share())
        .nonNegative(settings.nonNegative())
        .maxIterations(maxIterations())
        .tolerance(tolerance());
  }

  /**
   * The settings of a {@link Lasso}. Of {@link #lambda}, {@link #maxResidual}, {@link #maxL1} and
   * {@link #simplex}, the last one called holds. For one thread.
   */
  public static final class Builder {
    private final Dictionary dictionary;
    private Constraint constraint = Constraint.NONE;
    private double level = 0.1;
    private double[] weights;
    private double ridge;
    private Groups groups;
    private double l1Share;
    private boolean nonNegative;
    private int maxIterations;
    private Solver solver;
    private double tolerance = 1e-9;

    private Builder(Dictionary dictionary) {
      this.dictionary = Objects.requireNonNull(dictionary, "dictionary");
    }

    /** The weight of the penalty. The default, 0.1, suits signals and atoms of unit norm. */
    public Builder lambda(double lambda) {
      return constrain(Constraint.NONE, Require.nonNegative("lambda", lambda));
    }

    /**
     * Finds the least Σ w_j·|a_j| whose residual has at most this norm; at 0 that is basis pursuit.
     * Such a code stops with {@link StopReason#RESIDUAL}. Where no code comes so close, it is the
     * closest one, and stops with {@link StopReason#CONVERGED}.
     */
    public Builder maxResidual(double norm) {
      return constrain(Constraint.RESIDUAL, Require.nonNegative("maxResidual", norm));
    }

    /** Finds the least residual with Σ w_j·|a_j| at most this. */
    public Builder maxL1(double norm) {
      return constrain(Constraint.L1, Require.nonNegative("maxL1", norm));
    }

    /** Finds the least residual with coefficients that are at least 0 and sum to 1. */
    public Builder simplex() {
      return constrain(Constraint.SIMPLEX, 1);
    }

    private Builder constrain(Constraint constraint, double level) {
      this.constraint = constraint;
      this.level = level;
      return this;
    }

    /** Copies a w_j for each atom, which multiplies a_j wherever λ weighs it. 0 leaves it free. */
    public Builder weights(double... weights) {
      requireOneEach("weights", weights.length);
      for (int atom = 0; atom < weights.length; atom++) {
        if (!(weights[atom] >= 0 && Double.isFinite(weights[atom]))) {
          throw Require.failure(
              "weights", weights[atom] + " for atom " + atom, "a finite number of at least 0");
        }
      }
      this.weights = weights.clone();
      return this;
    }

    /** Adds ½·R·‖a‖², which makes the elastic net. The default is 0. */
    public Builder ridge(double ridge) {
      this.ridge = Require.nonNegative("ridge", ridge);
      return this;
    }

    /**
     * Copies a label for each atom, and makes the penalty λ·Σ √|g|·‖a_g‖ over the groups g of atoms
     * with the same label, which enter a code together. ADMM solves it.
     */
    public Builder groups(int... labels) {
      requireOneEach("groups", labels.length);
      groups = new Groups(labels);
      return this;
    }

    /**
     * Moves this share of λ from the groups to Σ|a_j|, which makes the sparse group lasso: a group
     * in a code may leave some of its atoms out. The default is 0.
     */
    public Builder l1Share(double share) {
      if (!(share >= 0 && share <= 1)) {
        throw Require.failure("l1Share", share, "a number from 0 to 1");
      }
      l1Share = share;
      return this;
    }

    private void requireOneEach(String name, int count) {
      if (count != dictionary.atomCount()) {
        throw Require.failure(
            name, "a list of " + count, "one for each of " + dictionary.atomCount() + " atoms");
      }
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

    /** The default is {@link Solver#ACTIVE_SET}, and with groups {@link Solver#ADMM}. */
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
      checkCombination();
      boolean byAdmm = solver == Solver.ADMM || groups != null;
      if (byAdmm && !dictionary.atoms.gramFits()) {
        String reason =
            ", since the Gram matrix of " + dictionary.atomCount() + " atoms does not fit";
        throw groups == null
            ? Require.failure("solver", "ADMM", "ACTIVE_SET" + reason)
            : Require.failure("groups", "given", "none" + reason);
      }
      PenaltyTerms terms = new PenaltyTerms(weights, ridge, groups, l1Share);
      int cap =
          maxIterations > 0
              ? maxIterations
              : LassoAlgorithm.usualIterations(dictionary.atoms, terms, byAdmm);
      return new Lasso(
          dictionary,
          new LassoSettings(constraint, level, terms, nonNegative, cap, tolerance),
          byAdmm ? Solver.ADMM : Solver.ACTIVE_SET);
    }

    private void checkCombination() {
      if (groups != null && constraint != Constraint.NONE) {
        throw Require.failure("groups", "given", "none with a bound or the simplex");
      }
      if (groups != null && solver == Solver.ACTIVE_SET) {
        throw Require.failure("solver", solver, "ADMM with groups");
      }
      if (groups == null && l1Share > 0) {
        throw Require.failure("l1Share", l1Share, "0 without groups");
      }
      if (constraint != Constraint.NONE && solver == Solver.ADMM) {
        throw Require.failure("solver", solver, "ACTIVE_SET with a bound or the simplex");
      }
      if (constraint == Constraint.RESIDUAL && ridge > 0) {
        throw Require.failure("ridge", ridge, "0 with a bound on the residual");
      }
      if (constraint == Constraint.SIMPLEX && weights != null) {
        throw Require.failure("weights", "given", "none on the simplex");
      }
    }
  }
}
