package io.sparrow.learning.jsdl;

import static io.sparrow.kernel.rows.Vectors.ops;
import static io.sparrow.linalg.Transpose.NO;

import io.sparrow.linalg.Cholesky;
import io.sparrow.linalg.Gemm;
import io.sparrow.linalg.Matrix;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/**
 * The atoms of norm at most 1 that minimise ½‖X − DA‖², from S = AAᵀ and B = AXᵀ. With a multiplier
 * ν per atom they are (S + diag ν)⁻¹·B, and projected Newton finds the ν ≥ 0 that minimise the
 * Lagrange dual. Where that system is singular, damped solves come close and block coordinate
 * descent ends the work.
 */
final class LagrangeAtomUpdate {
  private static final int NEWTON_STEPS = 40;
  private static final int HALVINGS = 20;
  private static final int SWEEPS = 100;
  private static final int DAMPED_ROUNDS = 4;
  private static final double DAMPING = 1e-6;

  /** How far a squared norm may be from its bound. */
  private static final double TOLERANCE = 1e-9;

  private final Gemm gemm;
  private final BooleanSupplier stop;
  private final int count;
  private final int dimension;
  private final Matrix products;
  private final Matrix targets;
  private final Matrix atoms;
  private final Cholesky cholesky;

  /** The atoms of the last multipliers that {@link #dual} was given. */
  private final Matrix trial;

  private LagrangeAtomUpdate(
      Gemm gemm, Matrix products, Matrix targets, Matrix atoms, BooleanSupplier stop) {
    this.gemm = gemm;
    this.stop = stop;
    this.products = products;
    this.targets = targets;
    this.atoms = atoms;
    count = atoms.rows();
    dimension = atoms.columns();
    cholesky = Cholesky.withCapacity(count);
    trial = Matrix.zeros(count, dimension);
  }

  /** Replaces the atoms that some signal uses, and leaves the others. A stop ends it early. */
  static void update(
      Gemm gemm, Matrix products, Matrix targets, Matrix atoms, BooleanSupplier stop) {
    int[] used = used(products);
    LagrangeAtomUpdate update =
        new LagrangeAtomUpdate(
            gemm, square(products, used), targets.selectRows(used), atoms.selectRows(used), stop);
    if (!update.newton()) {
      boolean solved = true;
      for (int round = 0; round < DAMPED_ROUNDS && solved; round++) {
        solved = update.damped().newton();
      }
      update.descend();
    }
    for (int i = 0; i < used.length; i++) {
      update.atoms.rowRange(i, i + 1).copyInto(atoms.rowRange(used[i], used[i] + 1));
    }
  }

  /** The atoms that have some coefficient, given AAᵀ. */
  static int[] used(Matrix products) {
    return positive(products.array(), products.rows(), products.stride() + 1);
  }

  /** The places of the values above 0, among {@code count} that lie a step apart. */
  static int[] positive(double[] values, int count, int step) {
    int[] places = new int[count];
    int found = 0;
    for (int j = 0; j < count; j++) {
      if (values[j * step] > 0) {
        places[found++] = j;
      }
    }
    return Arrays.copyOf(places, found);
  }

  private static Matrix square(Matrix symmetric, int[] chosen) {
    return symmetric.selectRows(chosen).transpose().selectRows(chosen);
  }

  /** Returns the matrix plus a diagonal, in a new one. */
  static Matrix plusDiagonal(Matrix matrix, double[] diagonal) {
    Matrix sum = matrix.copy();
    for (int j = 0; j < diagonal.length; j++) {
      sum.set(j, j, sum.get(j, j) + diagonal[j]);
    }
    return sum;
  }

  /** The same problem with a slight pull towards the present atoms, which is never singular. */
  private LagrangeAtomUpdate damped() {
    double[] pulls = new double[count];
    Matrix pulled = targets.copy();
    for (int j = 0, at = 0; j < count; j++, at += dimension) {
      pulls[j] = DAMPING * products.get(j, j);
      ops().addScaled(pulls[j], atoms.array(), at, pulled.array(), at, dimension);
    }
    return new LagrangeAtomUpdate(gemm, plusDiagonal(products, pulls), pulled, atoms, stop);
  }

  /** Returns whether it reached the optimum. If not, the atoms are as they were. */
  private boolean newton() {
    // These multipliers are exact if the present atoms are already the best.
    Matrix pull = targets.copy();
    gemm.multiplyInto(-1, products, NO, atoms, NO, 1, pull);
    double[] multipliers = new double[count];
    for (int j = 0; j < count; j++) {
      multipliers[j] = Math.max(1e-9 * products.get(j, j), dot(pull, atoms, j));
    }
    double value = dual(multipliers);
    double[] gradient = new double[count];
    for (int step = 0;
        step < NEWTON_STEPS && Double.isFinite(value) && !stop.getAsBoolean();
        step++) {
      boolean optimal = true;
      for (int j = 0; j < count; j++) {
        gradient[j] = 1 - dot(trial, trial, j);
        optimal &= gradient[j] >= -TOLERANCE && (gradient[j] <= TOLERANCE || multipliers[j] == 0);
      }
      if (optimal) {
        acceptUnlessWorse(pull);
        return true;
      }
      double[] direction = direction(multipliers, gradient);
      value = direction == null ? Double.NaN : search(multipliers, direction, value);
    }
    return false;
  }

  /** tr(Bᵀ·M⁻¹·B) + Σν for M = S + diag ν, and infinity where M is singular. */
  private double dual(double[] multipliers) {
    if (cholesky.tryFactor(plusDiagonal(products, multipliers)) >= 0) {
      return Double.POSITIVE_INFINITY;
    }
    cholesky.solveInto(targets, trial);
    double sum = 0;
    for (double multiplier : multipliers) {
      sum += multiplier;
    }
    return sum + ops().dot(targets.array(), 0, trial.array(), 0, count * dimension);
  }

  /** Newton's step with the Hessian 2·(DᵀD) ∘ M⁻¹, or null if that is singular. */
  private double[] direction(double[] multipliers, double[] gradient) {
    Matrix hessian = cholesky.solve(Matrix.identity(count));
    Matrix gram = Matrix.zeros(count, count);
    gemm.rankUpdateInto(2, trial, NO, 0, gram);
    for (int i = 0; i < count * count; i++) {
      hessian.array()[i] *= gram.array()[i];
    }
    // A multiplier that its own step would take past zero goes there, and leaves the system.
    double[] margins = new double[count];
    for (int j = 0; j < count; j++) {
      margins[j] = multipliers[j] * hessian.get(j, j) - gradient[j];
    }
    int[] coupled = positive(margins, count, 1);
    if (cholesky.tryFactor(square(hessian, coupled)) >= 0) {
      return null;
    }
    Matrix steps = cholesky.solve(Matrix.wrap(gradient, count, 1).selectRows(coupled));
    double[] direction = multipliers.clone();
    for (int i = 0; i < coupled.length; i++) {
      direction[coupled[i]] = steps.get(i, 0);
    }
    return direction;
  }

  /** Moves the multipliers against the direction, and returns the new value or else NaN. */
  private double search(double[] multipliers, double[] direction, double value) {
    double[] moved = new double[count];
    for (int halvings = 0; halvings < HALVINGS; halvings++) {
      double length = Math.scalb(1.0, -halvings);
      for (int j = 0; j < count; j++) {
        moved[j] = Math.max(0, multipliers[j] - length * direction[j]);
      }
      double reached = dual(moved);
      // The last steps gain less than the value's rounding error.
      if (reached <= value * (1 + 1e-13)) {
        System.arraycopy(moved, 0, multipliers, 0, count);
        return reached;
      }
    }
    return Double.NaN;
  }

  /** Next to the optimum, a norm that is off by the tolerance can lose more than the step gains. */
  private void acceptUnlessWorse(Matrix pull) {
    for (int j = 0; j < count; j++) {
      clip(trial.array(), j * dimension);
    }
    Matrix step = trial.copy();
    ops().addScaled(-1, atoms.array(), 0, step.array(), 0, count * dimension);
    gemm.multiplyInto(-0.5, products, NO, step, NO, 1, pull);
    if (ops().dot(pull.array(), 0, step.array(), 0, count * dimension) >= 0) {
      trial.copyInto(atoms);
    }
  }

  /** Gives each atom in turn its best value, which never raises the objective. */
  private void descend() {
    double[] values = atoms.array();
    double[] best = new double[dimension];
    double moved = 1;
    for (int sweep = 0; sweep < SWEEPS && moved > TOLERANCE && !stop.getAsBoolean(); sweep++) {
      moved = 0;
      for (int j = 0, at = 0; j < count; j++, at += dimension) {
        ops().scale(-1, targets.array(), at, best, 0, dimension);
        ops().addRows(products.array(), j * count, count, values, 0, dimension, best, 0, dimension);
        ops().scale(-1 / products.get(j, j), best, 0, best, 0, dimension);
        ops().addScaled(1, values, at, best, 0, dimension);
        clip(best, 0);
        ops().addScaled(-1, best, 0, values, at, dimension);
        moved = Math.max(moved, ops().norm(values, at, dimension));
        System.arraycopy(best, 0, values, at, dimension);
      }
    }
  }

  private void clip(double[] atom, int at) {
    ops().scale(1 / Math.max(1, ops().norm(atom, at, dimension)), atom, at, atom, at, dimension);
  }

  private double dot(Matrix a, Matrix b, int row) {
    return ops().dot(a.array(), a.rowStart(row), b.array(), b.rowStart(row), dimension);
  }
}
