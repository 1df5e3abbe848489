// Also derived in single precision.
package io.sparrow.linalg;

import io.sparrow.kernel.factor.Substitution;
import io.sparrow.kernel.gemm.Product;
import io.sparrow.kernel.rows.Blocks;
import io.sparrow.kernel.rows.Padding;
import io.sparrow.linalg.check.Require;
import java.util.Arrays;
import java.util.Objects;

/**
 * The Householder decomposition A·P = Q·R of an m × n matrix of any shape: Q is orthogonal, R is
 * upper triangular, and P is the identity unless the columns were pivoted. Below, k = min(m, n).
 *
 * <p>An instance holds one decomposition and its scratch, and serves one thread at a time.
 * Factoring again and the {@code …Into} methods allocate nothing once warm.
 */
public final class Qr {
  private final int maxRows;
  private final int maxColumns;
  private final Householder householder;
  private final Substitution substitution;
  private final int[] pivots;

  /** Up to {@link #chunk} columns of a right-hand side, in the reflectors' layout. */
  private final double[] rightSides;

  private final int chunk;

  private int rows;
  private int columns;
  private boolean pivoted;
  private boolean refused;

  private Qr(int maxRows, int maxColumns) {
    Require.arrayLength(maxRows, maxColumns);
    this.maxRows = maxRows;
    this.maxColumns = maxColumns;
    Product product = new Product(Padding.stride(maxRows), Padding.stride(maxRows));
    householder = new Householder(maxRows, maxColumns, product);
    substitution = new Substitution(product);
    pivots = new int[maxColumns];
    chunk = Math.max(1, Math.min(maxColumns, Householder.BLOCK));
    rightSides = new double[chunk * Padding.stride(maxRows)];
  }

  /** Allocates room for matrices of up to {@code rows} × {@code columns}. */
  public static Qr withCapacity(int rows, int columns) {
    return new Qr(rows, columns);
  }

  /** Allocates an instance and calls {@link #factor}. */
  public static Qr of(Matrix a) {
    Qr qr = new Qr(a.rows(), a.columns());
    qr.factor(a);
    return qr;
  }

  /** Allocates an instance and calls {@link #factorPivoted}. */
  public static Qr pivoted(Matrix a) {
    Qr qr = new Qr(a.rows(), a.columns());
    qr.factorPivoted(a);
    return qr;
  }

  /** Replaces the decomposition with that of A, without pivoting. This is the fast form. */
  public void factor(Matrix a) {
    load(a, false);
    householder.factor();
  }

  /**
   * Like {@link #factor}, but takes the longest remaining column at each step, which reveals the
   * rank.
   */
  public void factorPivoted(Matrix a) {
    load(a, true);
    householder.factorPivoted(pivots);
  }

  private void load(Matrix a, boolean pivoting) {
    Require.between("the number of rows of a", a.rows(), 0, maxRows);
    Require.between("the number of columns of a", a.columns(), 0, maxColumns);
    rows = a.rows();
    columns = a.columns();
    pivoted = pivoting;
    for (int j = 0; j < columns; j++) {
      pivots[j] = j;
    }
    refused = true;
    householder.load(a);
    refused = false;
  }

  /** The check for NaN runs on the copy of A, which by then has replaced the old reflectors. */
  private void requireFactors() {
    if (refused) {
      throw new IllegalStateException("the last matrix was refused, so there is no decomposition");
    }
  }

  /** Which column of A is this column of A·P. */
  public int pivot(int column) {
    requireFactors();
    return pivots[Objects.checkIndex(column, columns)];
  }

  /**
   * How many leading diagonal entries of R exceed max(m, n)·ε times the largest. After pivoting,
   * that is the numerical rank of A.
   */
  public int rank() {
    requireFactors();
    int steps = Math.min(rows, columns);
    double largest = 0;
    for (int i = 0; i < steps; i++) {
      largest = Math.max(largest, Math.abs(householder.diagonal(i)));
    }
    double negligible = Math.max(rows, columns) * Math.ulp(1.0) * largest;
    int rank = 0;
    while (rank < steps && !(Math.abs(householder.diagonal(rank)) <= negligible)) {
      rank++;
    }
    return rank;
  }

  /** Returns R, k × n, in a new matrix. */
  public Matrix r() {
    Matrix r = Matrix.zeros(Math.min(rows, columns), columns);
    rInto(r);
    return r;
  }

  /** Writes R, k × n, with its zeros. */
  public void rInto(Matrix r) {
    requireFactors();
    Require.shape("r", r, Math.min(rows, columns), columns);
    Blocks.transpose(
        householder.triangle, 0, r.rows(), r.array(), r.offset(), r.stride(), columns, r.rows());
    for (int i = 0; i < r.rows(); i++) {
      Arrays.fill(r.array(), r.rowStart(i), r.rowStart(i) + i, 0);
    }
  }

  /** Returns the first k columns of Q in a new matrix. */
  public Matrix q() {
    Matrix q = Matrix.zeros(rows, Math.min(rows, columns));
    qInto(q);
    return q;
  }

  /** Writes the leading columns of Q, as many as {@code q} has, up to all m. */
  public void qInto(Matrix q) {
    Require.shape("q", q, rows, Math.min(rows, q.columns()));
    Blocks.scale(0, q.array(), q.offset(), q.stride(), rows, q.columns());
    for (int i = 0; i < q.columns(); i++) {
      q.set(i, i, 1);
    }
    applyQInto(Transpose.NO, q, q);
  }

  /** X ← op(Q)·B, with the whole m × m Q. X may be B itself. */
  public void applyQInto(Transpose opQ, Matrix b, Matrix x) {
    requireFactors();
    Require.equal("the number of rows of b", b.rows(), rows);
    TriangularSystems.startSolution(b, x);
    for (int first = 0; first < x.columns(); first += chunk) {
      int count = Math.min(chunk, x.columns() - first);
      householder.loadColumns(x, first, count, rightSides);
      householder.apply(opQ.transposes(), rightSides, count);
      Blocks.transpose(
          rightSides,
          0,
          householder.stride,
          x.array(),
          x.offset() + first,
          x.stride(),
          count,
          rows);
    }
  }

  /** Returns the solution of {@link #solveInto} in a new matrix. */
  public Matrix solve(Matrix b) {
    Matrix x = Matrix.zeros(columns, b.columns());
    solveInto(b, x);
    return x;
  }

  /**
   * Writes the X that minimises ‖A·X − B‖, with one right-hand side in each column of B. After
   * pivoting, columns of A beyond its {@link #rank} get the coefficient 0.
   *
   * @throws IllegalStateException if the columns of A are dependent and were not pivoted
   */
  public void solveInto(Matrix b, Matrix x) {
    Require.equal("the number of rows of b", b.rows(), rows);
    Require.shape("x", x, columns, b.columns());
    Require.apart("x", x, "b", b);
    int rank = rank();
    if (rank < columns && !pivoted) {
      throw new IllegalStateException(
          "column " + rank + " of a depends on the others; use factorPivoted");
    }
    Blocks.scale(0, x.array(), x.offset(), x.stride(), columns, x.columns());
    substitution.triangle(householder.triangle, 0, Math.min(rows, columns), false, true);
    for (int first = 0; first < b.columns(); first += chunk) {
      int count = Math.min(chunk, b.columns() - first);
      householder.loadColumns(b, first, count, rightSides);
      householder.apply(true, rightSides, count);
      for (int j = 0; j < count; j++) {
        substitution.solve(rank, rightSides, j * householder.stride, 1, 1);
        for (int i = 0; i < rank; i++) {
          x.set(pivots[i], first + j, rightSides[j * householder.stride + i]);
        }
      }
    }
  }
}
