// Also derived in single precision.
package io.sparrow.kernel.rows;

import io.sparrow.kernel.dispatch.Dispatch;
import io.sparrow.kernel.dispatch.Drill;
import io.sparrow.kernel.dispatch.KernelFamily;
import io.sparrow.kernel.dispatch.Lanes;
import io.sparrow.kernel.dispatch.OutOfLine;
import java.util.Arrays;

/** The loops of {@link IndexedRows}. */
@SuppressWarnings("serial")
public sealed class IndexedRowKernels extends OutOfLine permits SimdIndexedRowKernels {
  /** Row 0 of the drill's table is its x, which no picked row may overlap. */
  private static final int[] DRILLED = {1, 2, 3, 4, 5};

  public static final KernelFamily<IndexedRowKernels> FAMILY =
      new KernelFamily<>(
          new IndexedRowKernels(),
          Dispatch.FUSED_VECTORS,
          () -> new SimdIndexedRowKernels(),
          Drill.ofDoubles(IndexedRowKernels::drill));

  static IndexedRowKernels ops() {
    return FAMILY.current();
  }

  /**
   * Writes four rows' products with x at the start of four vectors of scratch. Rows past the last
   * repeat it.
   */
  void dotFour(
      double[] table,
      int length,
      int[] picks,
      int first,
      int last,
      double[] x,
      int xAt,
      double[] sums,
      int at) {
    for (int i = 0; i < 4; i++) {
      sums[at + i] =
          i > 0 && first + i > last
              ? sums[at + i - 1]
              : Lanes.dot(table, picks[first + i] * length, x, xAt, length, 1);
    }
  }

  void subtract(
      double[] table,
      int length,
      int[] picks,
      double[] weights,
      int from,
      int to,
      double[] x,
      int xAt,
      double[] y,
      int yAt) {
    subtractFrom(0, table, length, picks, weights, from, to, x, xAt, y, yAt);
  }

  static void subtractFrom(
      int column,
      double[] table,
      int length,
      int[] picks,
      double[] weights,
      int from,
      int to,
      double[] x,
      int xAt,
      double[] y,
      int yAt) {
    System.arraycopy(x, xAt + column, y, yAt + column, length - column);
    for (int i = from; i < to; i++) {
      Vectors.ops()
          .addScaled(
              -weights[i], table, picks[i] * length + column, y, yAt + column, length - column);
    }
  }

  void spread(
      double[] table, int length, int[] picks, double[] weights, int from, int to, double[] x) {
    spreadFrom(0, table, length, picks, weights, from, to, x);
  }

  static void spreadFrom(
      int column,
      double[] table,
      int length,
      int[] picks,
      double[] weights,
      int from,
      int to,
      double[] x) {
    for (int i = from; i < to; i++) {
      Vectors.ops()
          .addScaled(weights[i], x, column, table, picks[i] * length + column, length - column);
    }
  }

  private double drill(double[] data, int size) {
    int length = size % 2 == 0 ? 16 * size : 7 * size;
    dotFour(data, length, DRILLED, 0, size % 5, data, 1, data, 1984);
    Arrays.fill(data, 1988, data.length, 0);
    subtract(data, length, DRILLED, data, 0, size % 5, data, 1, data, 1500);
    spread(data, length, DRILLED, data, 0, size % 5, data);
    return 0;
  }
}
