package io.sparrow.coding.solver;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;

/** Checks and scales that keep a signal within the range of a double. */
public final class Signals {
  private Signals() {}

  /** The power of two that takes a norm to about 1. */
  public static double scaleFor(double norm) {
    return Math.scalb(1.0, -Math.getExponent(norm));
  }

  /** Refuses NaN and infinity in the rows from {@code from} up to {@code to}. */
  public static void checkFinite(Matrix signals, int from, int to) {
    for (int row = from; row < to; row++) {
      checkFinite(row, signals.array(), signals.rowStart(row), signals.columns());
    }
  }

  /** Refuses NaN and infinity in one signal, whose row is only for the message. */
  public static void checkFinite(int row, double[] signal, int offset, int length) {
    // One fast pass clears nearly every signal; the slow one finds the column.
    if (!Double.isFinite(ops().dot(signal, offset, signal, offset, length))) {
      Require.finite("the signal", row, signal, offset, length);
    }
  }
}
