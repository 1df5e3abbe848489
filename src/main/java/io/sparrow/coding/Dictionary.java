package io.sparrow.coding;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.internal.WorkingDictionary;
import io.sparrow.kernel.gemm.Panels;
import io.sparrow.kernel.gemm.Product;
import io.sparrow.kernel.rows.Padding;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;

/**
 * K atoms of d values each. They need not have unit norm: coefficients refer to the atoms as given.
 *
 * <p>Immutable, and safe to share between threads. It holds 16·K·d bytes, and from the first coder
 * that needs it a Gram matrix of 8·K² bytes, which all its coders share. Where that would exceed
 * 128 MiB or a quarter of the heap, coders work without it: the greedy ones give the same bits, and
 * the lasso the same codes to rounding. The first {@link Mask} adds 8·K·d bytes, and so does the
 * first coder of JSDL.
 */
public sealed class Dictionary permits WorkingDictionary {

  private static final long GRAM_BYTES = Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 4);

  /** The atoms as given, row after row. */
  final double[] atoms;

  /** 1 / ‖atom‖, and 0 for an atom of zeros, which no coder then picks. */
  final double[] inverseNorms;

  /** The length of a row of correlations or of the Gram matrix. */
  final int paddedCount;

  /** Counts a learner's changes, so that a workspace can tell when what it cached is stale. */
  int revision;

  private final int atomCount;
  private final int dimension;
  private final Matrix atomRows;
  private final Panels unitAtoms;
  private double[] gram;
  private Product gramProduct;
  private Panels squaredAtoms;
  private Panels packedAtoms;

  /** For Sparrow's learners only. */
  protected Dictionary(Matrix atoms) {
    atomCount = Require.atLeast("the number of atoms", atoms.rows(), 1);
    dimension = Require.atLeast("the length of an atom", atoms.columns(), 1);
    paddedCount = Padding.padded(atomCount, 4);
    Require.arrayLength(paddedCount, dimension);
    atomRows = Matrix.zeros(atomCount, dimension);
    this.atoms = atomRows.array();
    inverseNorms = new double[paddedCount];
    unitAtoms = new Panels(dimension, paddedCount);
    copy(atoms);
  }

  /** Copies the rows of a matrix as atoms. */
  public static Dictionary of(Matrix atoms) {
    return new Dictionary(atoms);
  }

  /** K, the number of atoms. */
  public final int atomCount() {
    return atomCount;
  }

  /** d, the number of values in an atom. */
  public final int dimension() {
    return dimension;
  }

  /** Returns the atoms as the rows of a new matrix. */
  public final Matrix atoms() {
    return atomRows.copy();
  }

  /** For Sparrow's learners only. */
  protected final void reload(Matrix replacement) {
    copy(replacement);
    revision++;
    packedAtoms = null;
    if (gram != null) {
      gramRows(0, atomCount, gram, gramProduct);
    }
    if (squaredAtoms != null) {
      packSquares();
    }
  }

  private void copy(Matrix source) {
    Require.finite("the atom", source);
    source.copyInto(atomRows);
    for (int atom = 0; atom < atomCount; atom++) {
      double norm = ops().norm(atoms, atom * dimension, dimension);
      inverseNorms[atom] = norm < Double.MIN_NORMAL ? 0 : 1 / norm;
    }
    unitAtoms.packRowsAsColumns(atoms, inverseNorms, dimension, atomCount, paddedCount);
  }

  /** Writes each signal's products with the unit-norm atoms, in rows of {@link #paddedCount}. */
  final void correlate(
      double[] signals, int offset, int stride, int count, double[] correlations, Product product) {
    product
        .left(signals, offset, stride)
        .right(unitAtoms)
        .into(correlations, 0, paddedCount)
        .run(count, paddedCount, dimension, 1, 0);
  }

  /** The Gram matrix of the unit-norm atoms, in rows of {@link #paddedCount}; null if too large. */
  final synchronized double[] gram() {
    if (gram == null && (long) Double.BYTES * atomCount * paddedCount <= GRAM_BYTES) {
      gram = new double[atomCount * paddedCount];
      gramProduct = Product.forPackedOperands();
      gramRows(0, atomCount, gram, gramProduct);
    }
    return gram;
  }

  /** Computes rows of the Gram matrix. */
  final void gramRows(int first, int count, double[] rows, Product product) {
    correlate(atoms, first * dimension, dimension, count, rows, product);
    for (int i = 0; i < count; i++) {
      ops()
          .scale(
              inverseNorms[first + i], rows, i * paddedCount, rows, i * paddedCount, paddedCount);
    }
  }

  /** The unit-norm atoms squared, whose product with a mask is their squared masked norms. */
  final synchronized Panels squaredAtoms() {
    if (squaredAtoms == null) {
      squaredAtoms = new Panels(dimension, paddedCount);
      packSquares();
    }
    return squaredAtoms;
  }

  private void packSquares() {
    squaredAtoms.packRowsAsColumns(atoms, inverseNorms, dimension, atomCount, paddedCount);
    squaredAtoms.square();
  }

  /** The atoms as given, packed so that a product with dense codes sums them. */
  final synchronized Panels packedAtoms() {
    if (packedAtoms == null) {
      packedAtoms = new Panels(atomCount, dimension);
      packedAtoms.pack(1, atoms, 0, dimension, false, atomCount, dimension);
    }
    return packedAtoms;
  }

  /** signal ← signal + factor·atom. */
  final void addAtom(double factor, int atom, double[] signal, int offset) {
    ops().addScaled(factor, atoms, atom * dimension, signal, offset, dimension);
  }
}
