package io.sparrow.linalg;

import static io.sparrow.linalg.Transpose.NO;
import static io.sparrow.linalg.Transpose.YES;

import io.sparrow.kernel.gemm.Product;
import io.sparrow.kernel.rows.Blocks;
import io.sparrow.linalg.check.Require;
import io.sparrow.linalg.parallel.Chunks;

/**
 * Matrix products. Below, op(A) is A or its transpose. The output must not overlap an input, and
 * with β = 0 its old values are never used.
 *
 * <p>An instance serves one caller at a time. Per thread it allocates 0.6 MB of scratch for its
 * first product, and 2.7 MB for its first result of over 256 rows and columns. After that the
 * {@code …Into} methods of a sequential instance allocate nothing once warm.
 */
public final class Gemm {
  private static final int SHARE_STEP = 32;
  private static final long WORTH_SPLITTING = 1 << 21;

  private final Parallelism parallelism;
  private final Product[] products;
  private final Product[] wideProducts;

  /** Makes a sequential instance. */
  public Gemm() {
    this(Parallelism.sequential());
  }

  /** Makes an instance that splits large general products among threads. */
  public Gemm(Parallelism parallelism) {
    this.parallelism = parallelism;
    products = new Product[parallelism.threads()];
    wideProducts = new Product[parallelism.threads()];
  }

  /** Returns A·B in a new matrix. */
  public Matrix multiply(Matrix a, Matrix b) {
    return multiply(a, NO, b, NO);
  }

  /** Returns op(A)·op(B) in a new matrix. */
  public Matrix multiply(Matrix a, Transpose opA, Matrix b, Transpose opB) {
    Matrix c = Matrix.zeros(opA.rows(a), opB.columns(b));
    multiplyInto(1, a, opA, b, opB, 0, c);
    return c;
  }

  /** C ← A·B. */
  public void multiplyInto(Matrix a, Matrix b, Matrix c) {
    multiplyInto(1, a, NO, b, NO, 0, c);
  }

  /** C ← α·op(A)·op(B) + β·C. */
  public void multiplyInto(
      double alpha, Matrix a, Transpose opA, Matrix b, Transpose opB, double beta, Matrix c) {
    checkShapes(a, opA, opB.rows(b), opB.columns(b), c);
    Require.apart("c", c, "b", b);
    int depth = opB.rows(b);
    if (products.length == 1 || (double) c.rows() * c.columns() * depth < WORTH_SPLITTING) {
      start(0, a, opA, c, 0, 0)
          .right(b.array(), b.offset(), b.stride(), opB == YES)
          .run(c.rows(), c.columns(), depth, alpha, beta);
      return;
    }
    boolean byRows = c.rows() >= c.columns();
    int length = byRows ? c.rows() : c.columns();
    int share = Blocks.roundUp(Blocks.count(length, products.length), SHARE_STEP);
    Chunks.run(
        parallelism,
        Blocks.count(length, share),
        (worker, chunk) -> {
          int i = byRows ? chunk * share : 0;
          int j = byRows ? 0 : chunk * share;
          int part = Math.min(share, length - i - j);
          start(worker, a, opA, c, i, j)
              .right(b.array(), opB == YES ? b.rowStart(j) : b.offset() + j, b.stride(), opB == YES)
              .run(byRows ? part : c.rows(), byRows ? c.columns() : part, depth, alpha, beta);
        });
  }

  /** C ← α·op(A)·B + β·C, for a B that was packed beforehand. Runs on the calling thread. */
  public void multiplyInto(
      double alpha, Matrix a, Transpose opA, PackedMatrix b, double beta, Matrix c) {
    checkShapes(a, opA, b.rows(), b.columns(), c);
    start(0, a, opA, c, 0, 0).right(b.panels).run(c.rows(), c.columns(), b.rows(), alpha, beta);
  }

  /**
   * The symmetric rank-k update C ← α·op(A)·op(A)ᵀ + β·C, in half the work of a general product.
   * Reads the upper triangle of C and writes both. Runs on the calling thread.
   */
  public void rankUpdateInto(double alpha, Matrix a, Transpose opA, double beta, Matrix c) {
    int size = opA.rows(a);
    checkShapes(a, opA, opA.columns(a), size, c);
    start(0, a, opA, c, 0, 0)
        .right(a.array(), a.offset(), a.stride(), opA == NO)
        .upperOnly()
        .run(size, size, opA.columns(a), alpha, beta);
    Blocks.mirrorUpper(c.array(), c.offset(), c.stride(), size);
  }

  private static void checkShapes(Matrix a, Transpose opA, int depth, int columns, Matrix c) {
    Require.equal("the number of rows of op(b)", depth, opA.columns(a));
    Require.shape("c", c, opA.rows(a), columns);
    Require.apart("c", c, "a", a);
  }

  private Product start(int worker, Matrix a, Transpose opA, Matrix c, int row, int column) {
    boolean wide = c.rows() > Product.COLUMNS && c.columns() > Product.COLUMNS;
    Product[] suited = wide ? wideProducts : products;
    if (suited[worker] == null) {
      suited[worker] = wide ? Product.forLargeOperands() : new Product();
    }
    return suited[worker]
        .left(a.array(), opA == YES ? a.offset() + row : a.rowStart(row), a.stride(), opA == YES)
        .into(c.array(), c.rowStart(row) + column, c.stride());
  }
}
