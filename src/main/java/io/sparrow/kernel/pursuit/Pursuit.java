// Also derived in single precision.
package io.sparrow.kernel.pursuit;

import io.sparrow.kernel.dispatch.Dispatch;
import io.sparrow.kernel.dispatch.Drill;
import io.sparrow.kernel.dispatch.KernelFamily;
import io.sparrow.kernel.dispatch.OutOfLine;
import io.sparrow.kernel.rows.Padding;
import io.sparrow.kernel.rows.Vectors;

/** The inner loops of greedy coding, over rows whose length is a multiple of four cache lines. */
@SuppressWarnings("serial")
public sealed class Pursuit extends OutOfLine permits SimdPursuit {
  public static final KernelFamily<Pursuit> FAMILY =
      new KernelFamily<>(
          new Pursuit(),
          Dispatch.FUSED && Dispatch.SELECTS,
          () -> new SimdPursuit(),
          Drill.ofDoubles(Pursuit::drill));

  /** Whether a position may replace a value's last bits. A float has none to spare. */
  static final boolean SPARES_BITS = true /* float: false */;

  Pursuit() {}

  /** The position of the largest magnitude, and the lowest among those equal up to rounding. */
  public int strongest(double[] values, int at, int length) {
    return scan(values, at, length);
  }

  static int scan(double[] values, int at, int length) {
    // The keys of the vector form, so that both break a near tie alike.
    long magnitude =
        Long /* float: Integer */.MAX_VALUE & ~(SPARES_BITS ? positionBits(length) : 0);
    int best = 0;
    long largest = 0;
    for (int j = 0; j < length; j++) {
      long key = Double.doubleToRawLongBits(values[at + j]) & magnitude;
      if (key > largest) {
        largest = key;
        best = j;
      }
    }
    return best;
  }

  /**
   * The rows from {@code at} on are the correlations, then {@code count} directions. Appends the
   * direction u = scale·(gram row + Σ weights[i]·direction i), takes step·u from the correlations,
   * and returns their {@link #strongest}.
   */
  public int advance(
      double[] gram,
      int gramAt,
      double[] weights,
      int weightsAt,
      int count,
      double scale,
      double step,
      double[] rows,
      int at,
      int length) {
    int row = at + (count + 1) * length;
    System.arraycopy(gram, gramAt, rows, row, length);
    Vectors.ops().addRows(weights, weightsAt, count, rows, at + length, length, rows, row, length);
    Vectors.ops().scale(scale, rows, row, rows, row, length);
    Vectors.ops().addScaled(-step, rows, row, rows, at, length);
    return strongest(rows, at, length);
  }

  /** The mask of a key's low bits, which hold its position. */
  static int positionBits(int length) {
    return Integer.highestOneBit(length - 1) * 2 - 1;
  }

  public static Pursuit ops() {
    return FAMILY.current();
  }

  private double drill(double[] data, int size) {
    int length = 4 * Padding.LINE * Math.max(1, size - 8 /* float: 9 */);
    if (size == 5) {
      // A near tie, which floats settle by a second look.
      data[size] = 1e7;
      data[size + 1] = Math.nextUp(data[size]);
    }
    return strongest(data, size, length)
        + advance(data, 1800, data, 0, size, 0.5, 0.01, data, 16, length);
  }
}
