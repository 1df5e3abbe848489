package io.sparrow.classify;

import io.sparrow.linalg.Matrix;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Picks rows by their numbers. */
final class Rows {
  private Rows() {}

  /** The numbers below {@code count} that pass a test. */
  static int[] where(int count, IntPredicate test) {
    return IntStream.range(0, count).filter(test).toArray();
  }

  static int[] select(int[] values, int[] positions) {
    int[] selected = new int[positions.length];
    for (int i = 0; i < selected.length; i++) {
      selected[i] = values[positions[i]];
    }
    return selected;
  }

  static Matrix select(Matrix signals, int[] rows) {
    Matrix selected = Matrix.zeros(rows.length, signals.columns());
    for (int i = 0; i < rows.length; i++) {
      copy(signals, rows[i], selected.array(), i);
    }
    return selected;
  }

  /** Copies a row to the given place among rows that lie side by side. */
  static void copy(Matrix signals, int row, double[] target, int place) {
    int length = signals.columns();
    System.arraycopy(signals.array(), signals.rowStart(row), target, place * length, length);
  }

  /** The first position of the largest value. */
  static int largest(double[] values) {
    int best = 0;
    for (int i = 1; i < values.length; i++) {
      best = values[i] > values[best] ? i : best;
    }
    return best;
  }
}
