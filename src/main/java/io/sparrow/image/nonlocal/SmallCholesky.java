package io.sparrow.image.nonlocal;

import static io.sparrow.kernel.image.GroupKernels.COLUMNS;
import static io.sparrow.kernel.image.GroupKernels.ROWS;
import static io.sparrow.kernel.image.GroupKernels.ops;

import io.sparrow.kernel.rows.Blocks;

/**
 * Solves A·X = B for a positive definite A of a few dozen rows, a band of rows at a time. B lies
 * beside A, so the products that factor A = UᵀU do the forward substitution on their way.
 */
final class SmallCholesky {
  private SmallCholesky() {}

  /**
   * Turns [A B], at the start of {@code m}, into [U X]. It reads A's upper triangle. The order is a
   * multiple of {@code ROWS}, and {@code COLUMNS} of padding follow each row.
   */
  static void solve(float[] m, int stride, int order, int columns) {
    for (int row = 0; row < order; row += ROWS) {
      int corner = row * stride + row;
      int rest = order + columns - row;
      if (row > 0) {
        ops().addProduct(m, stride, -1, row, 1, stride, row, corner, padded(rest), row);
      }
      factorCorner(m, stride, corner);
      ops().substitute(m, corner, 1, stride, corner + ROWS, stride, padded(rest - ROWS));
    }
    int width = padded(columns);
    for (int end = order; end > 0; end -= ROWS) {
      int band = (end - ROWS) * stride;
      if (end < order) {
        int solved = end * stride + order;
        ops()
            .addProduct(
                m, stride, -1, band + end, stride, 1, solved, band + order, width, order - end);
      }
      int lastRow = (end - 1) * stride;
      ops().substitute(m, lastRow + end - 1, -stride, -1, lastRow + order, -stride, width);
    }
  }

  static int padded(int columns) {
    return Blocks.roundUp(columns, COLUMNS);
  }

  /** Factors a band's block on the diagonal, and leaves the reciprocals of the pivots. */
  private static void factorCorner(float[] m, int stride, int corner) {
    for (int p = 0; p < ROWS; p++) {
      int own = corner + p * stride;
      float reciprocal = m[own + p] = 1 / (float) Math.sqrt(m[own + p]);
      for (int j = p + 1; j < ROWS; j++) {
        m[own + j] *= reciprocal;
        for (int i = p + 1; i <= j; i++) {
          m[corner + i * stride + j] -= m[own + i] * m[own + j];
        }
      }
    }
  }
}
