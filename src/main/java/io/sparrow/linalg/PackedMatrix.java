// Also derived in single precision.
package io.sparrow.linalg;

import io.sparrow.kernel.gemm.Panels;

/**
 * A copy of a matrix in the layout that {@code Gemm} wants of its right operand. Packing once pays
 * when many products share that operand. Immutable, and safe to share between threads.
 */
public final class PackedMatrix {
  final Panels panels;
  private final int rows;
  private final int columns;

  private PackedMatrix(Matrix matrix, Transpose transpose) {
    rows = matrix.rows(transpose);
    columns = matrix.columns(transpose);
    panels = new Panels(rows, columns);
    panels.pack(
        1,
        matrix.array(),
        matrix.offset(),
        matrix.stride(),
        transpose == Transpose.YES,
        rows,
        columns);
  }

  /** Allocates a packed copy of the matrix or of its transpose. */
  public static PackedMatrix of(Matrix matrix, Transpose transpose) {
    return new PackedMatrix(matrix, transpose);
  }

  /** The number of rows, after any transposition. */
  public int rows() {
    return rows;
  }

  /** The number of columns, after any transposition. */
  public int columns() {
    return columns;
  }
}
