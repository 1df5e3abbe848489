package io.sparrow.coding.greedy;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.StopReason;
import io.sparrow.coding.solver.Atoms;
import io.sparrow.coding.solver.CodeTable;
import io.sparrow.kernel.gemm.Product;
import io.sparrow.kernel.pursuit.Pursuit;

/**
 * The least-squares fit of one signal to a growing set of unit-norm atoms, kept without forming the
 * residual.
 *
 * <p>Each chosen atom j adds an orthonormal direction. A row of {@link #rows} holds that
 * direction's products with all atoms, u = (G_j − Σ u_i[j]·u_i) / pivot, which at the chosen atoms
 * is a column of the Cholesky factor of their Gram matrix. The signal's component along it is z =
 * α_j / pivot, so the correlations α lose z·u and the squared residual loses z².
 */
final class CholeskyFit {
  /** A correlation below this share of the signal's norm is rounding. */
  static final double NEGLIGIBLE = 1e-13;

  /**
   * An atom depends on the chosen ones if less than this of its squared norm lies outside them, per
   * unit of the squared weights that form the rest from them.
   */
  private static final double DEPENDENT = 1e-13;

  /** Once an atom has less than this outside the earlier ones, rounding may be magnified. */
  private static final double ALIKE = 0.01;

  /** Below this share of the signal's energy, the tracked residual has lost its digits. */
  private static final double CANCELLED = 1e-7;

  private final Product product;
  private final Atoms atoms;
  private final int length;
  private final double[] gram;
  private final double[] gramRow;

  /** The correlations with the residual in one row, then the directions. */
  private final double[] rows;

  private final int[] support;
  private final double[] components;
  private final double[] inversePivots;
  private final double[] coefficients;
  private final double[] residual;

  /** Row k holds −u_i[j] for the k-th chosen atom j and every i below k. */
  private final double[] overlaps;

  private double[] signal;
  private int signalAt;
  private double signalNorm;
  private double inverseSignalNorm;
  private double energyLeft;
  private int size;
  private int strongest;
  private boolean illConditioned;

  CholeskyFit(Atoms atoms, Product product, int capacity) {
    this.atoms = atoms;
    this.product = product;
    length = atoms.paddedCount;
    gram = atoms.gram();
    gramRow = gram == null ? new double[length] : null;
    rows = new double[Math.multiplyExact(capacity + 1, length)];
    support = new int[capacity];
    components = new double[capacity];
    inversePivots = new double[capacity];
    coefficients = new double[capacity];
    overlaps = new double[capacity * capacity];
    residual = new double[atoms.dimension()];
  }

  void start(double[] signal, int signalAt, double[] correlations, int correlationsAt) {
    this.signal = signal;
    this.signalAt = signalAt;
    System.arraycopy(correlations, correlationsAt, rows, 0, length);
    signalNorm = ops().norm(signal, signalAt, residual.length);
    inverseSignalNorm = 1 / signalNorm;
    energyLeft = 1;
    size = 0;
    illConditioned = false;
    strongest = Pursuit.ops().strongest(rows, 0, length);
  }

  int size() {
    return size;
  }

  boolean isFull() {
    return size == support.length;
  }

  /** The atom most correlated with the residual. Unknown once the fit is full. */
  int strongestAtom() {
    return strongest;
  }

  /** The correlations and the directions, to be read only. Unknown once the fit is full. */
  double[] rows() {
    return rows;
  }

  int newestDirectionAt() {
    return size * length;
  }

  /** Adds an atom, unless it would not help. */
  boolean add(int atom) {
    double correlation = rows[atom];
    int overlapsAt = size * support.length;
    double outside = 1;
    for (int i = 0; i < size; i++) {
      double overlap = rows[(i + 1) * length + atom];
      overlaps[overlapsAt + i] = -overlap;
      outside -= overlap * overlap;
    }
    illConditioned |= outside < ALIKE;
    if (!correlates(atom) || illConditioned && isDependent(outside)) {
      return false;
    }
    double inversePivot = 1 / Math.sqrt(outside);
    double component = correlation * inversePivot;
    support[size] = atom;
    components[size] = component;
    inversePivots[size] = inversePivot;
    energyLeft -= (component * inverseSignalNorm) * (component * inverseSignalNorm);
    if (size + 1 < support.length) {
      if (gram == null) {
        atoms.gramRows(atom, 1, gramRow, product);
      }
      strongest =
          Pursuit.ops()
              .advance(
                  gram == null ? gramRow : gram,
                  gram == null ? 0 : atom * length,
                  overlaps,
                  overlapsAt,
                  size,
                  inversePivot,
                  component,
                  rows,
                  0,
                  length);
    }
    size++;
    return true;
  }

  /** Whether an atom's correlation with the residual is more than rounding. */
  boolean correlates(int atom) {
    return Math.abs(rows[atom]) * inverseSignalNorm > NEGLIGIBLE;
  }

  private boolean isDependent(double outside) {
    backSubstitute(overlaps, size * support.length);
    return !(outside > DEPENDENT * (1 + ops().dot(coefficients, 0, coefficients, 0, size)));
  }

  boolean isWithin(double bound) {
    return bound >= 0 && residualNorm() <= bound;
  }

  double residualNorm() {
    if (energyLeft > CANCELLED && !illConditioned) {
      return signalNorm * Math.sqrt(energyLeft);
    }
    backSubstitute(components, 0);
    System.arraycopy(signal, signalAt, residual, 0, residual.length);
    for (int k = 0; k < size; k++) {
      atoms.addAtom(-coefficients[k] * atoms.inverseNorms[support[k]], support[k], residual, 0);
    }
    return ops().norm(residual, 0, residual.length);
  }

  /** Turns components along the directions into {@link #coefficients} of the atoms. */
  private void backSubstitute(double[] along, int at) {
    for (int k = size - 1; k >= 0; k--) {
      double sum = along[at + k];
      for (int later = size - 1; later > k; later--) {
        sum += overlaps[later * support.length + k] * coefficients[later];
      }
      coefficients[k] = sum * inversePivots[k];
    }
  }

  void finish(CodeTable codes, int row, StopReason reason) {
    backSubstitute(components, 0);
    for (int k = 0; k < size; k++) {
      codes.indices[row * codes.capacity + k] = support[k];
      codes.values[row * codes.capacity + k] = coefficients[k] * atoms.inverseNorms[support[k]];
    }
    codes.finish(row, size, residualNorm(), reason);
  }

  long sizeInBytes() {
    long doubles =
        (long) rows.length
            + overlaps.length
            + 3 * support.length
            + residual.length
            + (gram == null ? length : 0);
    return Double.BYTES * doubles + (long) Integer.BYTES * support.length;
  }
}
