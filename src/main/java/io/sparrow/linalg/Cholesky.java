// Also derived in single precision.
package io.sparrow.linalg;

import io.sparrow.kernel.factor.CholeskyBand;
import io.sparrow.kernel.factor.Substitution;
import io.sparrow.kernel.gemm.Product;
import io.sparrow.kernel.rows.Blocks;
import io.sparrow.kernel.rows.Padding;
import io.sparrow.linalg.check.Require;

/**
 * The Cholesky decomposition A = L·Lᵀ of a symmetric positive definite matrix. Only the upper
 * triangle of A counts.
 *
 * <p>An instance holds one factor and its scratch, and serves one thread at a time. Factoring again
 * and {@link #solveInto} allocate nothing once warm.
 */
public final class Cholesky {
  private static final int BAND = CholeskyBand.ROWS;
  private static final int LEAF = 64;
  private static final int BLOCK = 256;

  private final int capacity;
  private final Product product;
  private final Substitution substitution;
  private final CholeskyBand band = new CholeskyBand();
  private final double[] weights = new double[BAND * LEAF];

  /** U = Lᵀ, whose rows are what the vectors run along. */
  private final double[] upper;

  private int size;
  private int width;
  private int stride;
  private int failedPivot = -1;

  private Cholesky(int capacity) {
    this.capacity = Require.atLeast("capacity", capacity, 0);
    upper = new double[Require.arrayLength(capacity + BAND, Padding.stride(capacity))];
    product = new Product(capacity, capacity);
    substitution = new Substitution(product);
  }

  /** Allocates room for matrices of up to {@code size} × {@code size}. */
  public static Cholesky withCapacity(int size) {
    return new Cholesky(size);
  }

  /** Allocates an instance and calls {@link #factor}. */
  public static Cholesky of(Matrix a) {
    Cholesky cholesky = new Cholesky(a.rows());
    cholesky.factor(a);
    return cholesky;
  }

  /**
   * Replaces the factor with that of A.
   *
   * @throws IllegalArgumentException naming the pivot, if A is not positive definite
   */
  public void factor(Matrix a) {
    if (tryFactor(a) >= 0) {
      throw new IllegalArgumentException(failure());
    }
  }

  /**
   * Like {@link #factor}, for callers that expect failures and cannot afford an exception.
   *
   * @return −1, or else the first pivot that was not positive and finite
   */
  public int tryFactor(Matrix a) {
    Require.shape("a", a, a.rows(), a.rows());
    size = Require.between("the size of a", a.rows(), 0, capacity);
    width = Padding.padded(size, 2);
    stride = Padding.stride(size);
    Blocks.copy(a.array(), a.offset(), a.stride(), upper, 0, stride, size, size);
    int rows = Blocks.roundUp(size, BAND);
    padWithIdentity(rows);
    failedPivot = -1;
    factorRows(0, rows);
    return failedPivot;
  }

  private void padWithIdentity(int rows) {
    Blocks.scale(0, upper, size, stride, size, width - size);
    Blocks.scale(0, upper, size * stride, stride, rows - size, width);
    for (int i = size; i < rows; i++) {
      upper[i * stride + i] = 1;
    }
  }

  /** Finishes rows of U from which all earlier rows have been taken out. */
  private void factorRows(int from, int to) {
    if (to - from <= LEAF) {
      for (int row = from; row < to && failedPivot < 0; row += BAND) {
        factorBand(from, row);
      }
      return;
    }
    int middle = from + Math.min(BLOCK, Padding.padded((to - from) / 2, 2));
    factorRows(from, middle);
    if (failedPivot < 0) {
      int above = from * stride + middle;
      product
          .left(upper, above, stride, true)
          .right(upper, above, stride)
          .into(upper, middle * stride + middle, stride)
          .upperOnly()
          .run(to - middle, width - middle, middle - from, -1, 1);
      factorRows(middle, to);
    }
  }

  /** Takes the finished rows from {@code from} on out of four rows, and finishes those. */
  private void factorBand(int from, int row) {
    int depth = row - from;
    int start = row & -2 * Padding.LINE;
    if (depth > 0) {
      Blocks.transpose(upper, from * stride + row, stride, weights, 0, depth, depth, BAND);
      product
          .left(weights, 0, depth)
          .right(upper, from * stride + start, stride)
          .into(upper, row * stride + start, stride)
          .run(BAND, width - start, depth, -1, 1);
    }
    int failed = band.factor(upper, row * stride + row, stride, row - start, width - start);
    failedPivot = failed < 0 ? -1 : row + failed;
  }

  /** Returns L in a new matrix. */
  public Matrix lower() {
    requireFactor();
    Matrix lower = Matrix.zeros(size, size);
    for (int i = 0; i < size; i++) {
      for (int j = 0; j <= i; j++) {
        lower.set(i, j, upper[j * stride + i]);
      }
    }
    return lower;
  }

  /** Returns A⁻¹·B in a new matrix. */
  public Matrix solve(Matrix b) {
    Matrix x = Matrix.zeros(b.rows(), b.columns());
    solveInto(b, x);
    return x;
  }

  /** X ← A⁻¹·B, with one right-hand side in each column of B. X may be B itself. */
  public void solveInto(Matrix b, Matrix x) {
    requireFactor();
    Require.equal("the number of rows of b", b.rows(), size);
    TriangularSystems.startSolution(b, x);
    substitution
        .triangle(upper, 0, stride, true, true)
        .solve(size, x.array(), x.offset(), x.stride(), x.columns());
    substitution
        .triangle(upper, 0, stride, true, false)
        .solve(size, x.array(), x.offset(), x.stride(), x.columns());
  }

  private void requireFactor() {
    if (failedPivot >= 0) {
      throw new IllegalStateException(failure());
    }
  }

  private String failure() {
    return "a is not positive definite: it fails at pivot " + failedPivot;
  }
}
