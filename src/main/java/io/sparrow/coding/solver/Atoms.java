package io.sparrow.coding.solver;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.admm.RidgeLadder;
import io.sparrow.kernel.gemm.Panels;
import io.sparrow.kernel.gemm.Product;
import io.sparrow.kernel.rows.Padding;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;

/**
 * A dictionary's atoms in the forms that the solvers read, most of them made on first use. Threads
 * may share it as long as none calls {@link #replace}, which only a private copy ever sees.
 */
public final class Atoms {
  private static final long GRAM_BYTES = Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 4);

  /** The atoms as given, row after row. */
  public final double[] values;

  /** 1 / ‖atom‖, and 0 for an atom of zeros, which no coder then picks. */
  public final double[] inverseNorms;

  /** The length of a row of correlations or of the Gram matrix. */
  public final int paddedCount;

  private final int atomCount;
  private final int dimension;
  private final Matrix atomRows;
  private final Panels unitAtoms;
  private final boolean wantsGram;
  private double[] gram;
  private Matrix gramMatrix;
  private Product gramProduct;
  private Panels squaredAtoms;
  private Panels packedAtoms;
  private RidgeLadder ladder;
  private long revision;

  /** Copies the rows of a matrix. */
  public Atoms(Matrix atoms) {
    this(atoms.rows(), atoms.columns(), true);
    copy(atoms);
  }

  /**
   * Atoms of zeros, for a solver that makes its own for each signal: it writes {@link #values} and
   * calls {@link #refresh}. A Gram matrix seldom pays for one signal.
   */
  public Atoms(int count, int length, boolean wantsGram) {
    this.wantsGram = wantsGram;
    atomCount = Require.atLeast("the number of atoms", count, 1);
    dimension = Require.atLeast("the length of an atom", length, 1);
    paddedCount = Padding.padded(atomCount, 4);
    Require.arrayLength(paddedCount, dimension);
    atomRows = Matrix.zeros(atomCount, dimension);
    values = atomRows.array();
    inverseNorms = new double[paddedCount];
    unitAtoms = new Panels(dimension, paddedCount);
  }

  /** K, the number of atoms. */
  public int count() {
    return atomCount;
  }

  /** d, the number of values in an atom. */
  public int dimension() {
    return dimension;
  }

  /** Changes with the atoms, for a solver that keeps a form of its own. */
  public long revision() {
    return revision;
  }

  /** Returns the atoms as the rows of a new matrix. */
  public Matrix toMatrix() {
    return atomRows.copy();
  }

  /** Copies new atoms of the same shape. Solvers follow the change, but none may be running. */
  public void replace(Matrix replacement) {
    copy(replacement);
  }

  /** Brings every other form in line with {@link #values}. */
  public void refresh() {
    revision++;
    for (int atom = 0; atom < atomCount; atom++) {
      double norm = ops().norm(values, atom * dimension, dimension);
      inverseNorms[atom] = norm < Double.MIN_NORMAL ? 0 : 1 / norm;
    }
    unitAtoms.packRowsAsColumns(values, inverseNorms, dimension, atomCount, paddedCount);
    packedAtoms = null;
    if (gram != null) {
      gramRows(0, atomCount, gram, gramProduct);
    }
    if (squaredAtoms != null) {
      packSquares();
    }
    if (ladder != null) {
      ladder.reload(gramMatrix);
    }
  }

  private void copy(Matrix source) {
    Require.finite("the atom", source);
    checkNorms(source);
    source.copyInto(atomRows);
    refresh();
  }

  /** A subnormal atom counts as zero, which is right only where it is rounding beside another. */
  private void checkNorms(Matrix source) {
    double largest = 0;
    double subnormal = 0;
    for (int atom = 0; atom < atomCount; atom++) {
      double norm = ops().norm(source.array(), source.rowStart(atom), dimension);
      largest = Math.max(largest, norm);
      subnormal = norm < Double.MIN_NORMAL ? Math.max(subnormal, norm) : subnormal;
    }
    if (Double.isInfinite(largest) || subnormal > Math.ulp(1.0) * largest) {
      throw new IllegalArgumentException(
          "an atom is too "
              + (largest < 1 ? "small" : "large")
              + ", expected a norm of 0 or from 2.3e-308 to 1.7e308");
    }
  }

  /** Writes each signal's products with the unit-norm atoms, in rows of {@link #paddedCount}. */
  public void correlate(
      double[] signals, int offset, int stride, int count, double[] correlations, Product product) {
    product
        .left(signals, offset, stride)
        .right(unitAtoms)
        .into(correlations, 0, paddedCount)
        .run(count, paddedCount, dimension, 1, 0);
  }

  /** Whether there is room for a Gram matrix. */
  public boolean gramFits() {
    return (long) Double.BYTES * atomCount * paddedCount <= GRAM_BYTES;
  }

  /** The Gram matrix of the unit-norm atoms, in rows of {@link #paddedCount}; null if too large. */
  public synchronized double[] gram() {
    if (gram == null && wantsGram && gramFits()) {
      gram = new double[atomCount * paddedCount];
      gramProduct = Product.forPackedOperands();
      gramRows(0, atomCount, gram, gramProduct);
    }
    return gram;
  }

  /** ADMM's factors of the Gram matrix, which must fit. */
  public synchronized RidgeLadder ladder() {
    if (ladder == null) {
      gramMatrix = Matrix.wrap(gram(), 0, atomCount, atomCount, paddedCount);
      ladder = new RidgeLadder(gramMatrix);
    }
    return ladder;
  }

  /** Computes rows of the Gram matrix. */
  public void gramRows(int first, int count, double[] rows, Product product) {
    correlate(values, first * dimension, dimension, count, rows, product);
    for (int i = 0; i < count; i++) {
      ops()
          .scale(
              inverseNorms[first + i], rows, i * paddedCount, rows, i * paddedCount, paddedCount);
    }
  }

  /** The unit-norm atoms squared, whose product with a mask is their squared masked norms. */
  public synchronized Panels squaredAtoms() {
    if (squaredAtoms == null) {
      squaredAtoms = new Panels(dimension, paddedCount);
      packSquares();
    }
    return squaredAtoms;
  }

  private void packSquares() {
    squaredAtoms.packRowsAsColumns(values, inverseNorms, dimension, atomCount, paddedCount);
    squaredAtoms.square();
  }

  /** The atoms as given, packed so that a product with dense codes sums them. */
  public synchronized Panels packedAtoms() {
    if (packedAtoms == null) {
      packedAtoms = new Panels(atomCount, dimension);
      packedAtoms.pack(1, values, 0, dimension, false, atomCount, dimension);
    }
    return packedAtoms;
  }

  /** The bytes of the atoms and their Gram matrix, without the rarer forms. */
  public long sizeInBytes() {
    long packed = (dimension + 1L) * paddedCount;
    return Double.BYTES * (values.length + packed + (gram == null ? 0 : gram.length));
  }

  /** signal ← signal + factor·atom. */
  public void addAtom(double factor, int atom, double[] signal, int offset) {
    ops().addScaled(factor, values, atom * dimension, signal, offset, dimension);
  }
}
