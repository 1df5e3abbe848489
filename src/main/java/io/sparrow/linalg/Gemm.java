package io.sparrow.linalg;

import static io.sparrow.linalg.Transpose.NO;
import static io.sparrow.linalg.Transpose.YES;

import io.sparrow.kernel.Blocks;
import io.sparrow.kernel.Product;
import io.sparrow.linalg.internal.Chunks;
import io.sparrow.linalg.internal.Require;

/**
 * Matrix products. Below, op(A) is A or its transpose. The output must not overlap an input, and
 * with β = 0 its old values are never used.
 *
 * <p>An instance owns under a megabyte of scratch per thread and serves one caller at a time. The
 * {@code …Into} methods of a sequential instance allocate nothing once warm.
 */
public final class Gemm {
  private static final int CHUNK_ROWS = 1536;
  private static final long WORTH_SPLITTING = 1 << 21;

  private final Parallelism parallelism;
  private final Product[] products;

  /** Makes a sequential instance. */
  public Gemm() {
    this(Parallelism.sequential());
  }

  /** Makes an instance that splits large general products among threads. */
  public Gemm(Parallelism parallelism) {
    this.parallelism = parallelism;
    products = new Product[parallelism.threads()];
    for (int i = 0; i < products.length; i++) {
      products[i] = new Product();
    }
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
      start(products[0], a, opA, c, 0, 0)
          .right(b.array(), b.offset(), b.stride(), opB == YES)
          .run(c.rows(), c.columns(), depth, alpha, beta);
      return;
    }
    int across = Blocks.count(c.columns(), Product.COLUMNS);
    Chunks.run(
        parallelism,
        across * Blocks.count(c.rows(), CHUNK_ROWS),
        (worker, chunk) -> {
          int i = chunk / across * CHUNK_ROWS;
          int j = chunk % across * Product.COLUMNS;
          start(products[worker], a, opA, c, i, j)
              .right(b.array(), opB == YES ? b.rowStart(j) : b.offset() + j, b.stride(), opB == YES)
              .run(
                  Math.min(CHUNK_ROWS, c.rows() - i),
                  Math.min(Product.COLUMNS, c.columns() - j),
                  depth,
                  alpha,
                  beta);
        });
  }

  /** C ← α·op(A)·B + β·C, for a B that was packed beforehand. Runs on the calling thread. */
  public void multiplyInto(
      double alpha, Matrix a, Transpose opA, PackedMatrix b, double beta, Matrix c) {
    checkShapes(a, opA, b.rows(), b.columns(), c);
    start(products[0], a, opA, c, 0, 0)
        .right(b.panels)
        .run(c.rows(), c.columns(), b.rows(), alpha, beta);
  }

  /**
   * The symmetric rank-k update C ← α·op(A)·op(A)ᵀ + β·C, in half the work of a general product.
   * Reads the upper triangle of C and writes both. Runs on the calling thread.
   */
  public void rankUpdateInto(double alpha, Matrix a, Transpose opA, double beta, Matrix c) {
    int size = opA.rows(a);
    checkShapes(a, opA, opA.columns(a), size, c);
    start(products[0], a, opA, c, 0, 0)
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

  private static Product start(
      Product product, Matrix a, Transpose opA, Matrix c, int row, int column) {
    return product
        .left(a.array(), opA == YES ? a.offset() + row : a.rowStart(row), a.stride(), opA == YES)
        .into(c.array(), c.rowStart(row) + column, c.stride());
  }
}
