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

  /** Keeps a score finite where its energy is 0. */
  static final double NEARLY_ZERO = 1e-30;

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

  /** Appends to {@code count} directions the row scale·(gram row + Σ weights[i]·direction i). */
  public void appendDirection(
      double[] gram,
      int gramAt,
      double[] weights,
      int count,
      double scale,
      double[] directions,
      int length) {
    int row = count * length;
    System.arraycopy(gram, gramAt, directions, row, length);
    Vectors.ops().addRows(weights, 0, count, directions, 0, length, directions, row, length);
    Vectors.ops().scale(scale, directions, row, directions, row, length);
  }

  /** Takes step·u from the values, and returns their {@link #strongest}. */
  public int subtract(double step, double[] u, int uAt, double[] values, int at, int length) {
    Vectors.ops().addScaled(-step, u, uAt, values, at, length);
    return scan(values, at, length);
  }

  /**
   * Takes step·u from the values and u² from the energies. Returns the {@link #strongest} of the
   * scores (scale·value)² / energy, which it writes after the energies.
   */
  public int subtractAndScore(
      double step,
      double[] u,
      int uAt,
      double[] values,
      int at,
      double scale,
      double[] energies,
      int length) {
    Vectors.ops().addScaled(-step, u, uAt, values, at, length);
    for (int j = 0; j < length; j++) {
      double value = scale * values[at + j];
      energies[j] -= u[uAt + j] * u[uAt + j];
      energies[length + j] = value * value / (energies[j] + NEARLY_ZERO);
    }
    return scan(energies, length, length);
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
      System.arraycopy(data, size, data, 1700 + size, 2);
      data[300] = data[301] = 0;
    }
    int strongest = strongest(data, size, length);
    appendDirection(data, 1800, data, size, 0.5, data, length);
    strongest += 3 * subtract(0.01, data, 300, data, 1700 + size, length);
    return strongest + 7 * subtractAndScore(0.01, data, 400, data, 1600, 0.5, data, length);
  }
}
