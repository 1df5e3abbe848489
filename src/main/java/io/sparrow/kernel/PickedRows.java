package io.sparrow.kernel;

import static io.sparrow.kernel.Vectors.OPS;

/**
 * Loops over a few rows of a table, such as the atoms of one code: those that {@code picks} names
 * from {@code from} up to {@code to}. Weights lie at the same positions as the picks. This class is
 * the scalar backend. Threads may share an instance, except for {@link #dot}.
 */
public class PickedRows {
  /** The length of a row, and of every vector. */
  final int length;

  PickedRows(int length) {
    this.length = length;
  }

  public static PickedRows ofLength(int length) {
    return Dispatch.VECTOR ? SimdPickedRows.create(length) : new PickedRows(length);
  }

  /** Writes each row's product with x, {@link SmallSystems#BATCH} apart. */
  public void dot(
      double[] table, int[] picks, int from, int to, double[] x, int xAt, double[] out, int outAt) {
    for (int i = from; i < to; i++, outAt += SmallSystems.BATCH) {
      out[outAt] = OPS.dot(table, picks[i] * length, x, xAt, length);
    }
  }

  /** y ← x − Σ weight·row. The two may be the same run. */
  public void subtract(
      double[] table,
      int[] picks,
      double[] weights,
      int from,
      int to,
      double[] x,
      int xAt,
      double[] y,
      int yAt) {
    subtractFrom(0, table, picks, weights, from, to, x, xAt, y, yAt);
  }

  final void subtractFrom(
      int column,
      double[] table,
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
      OPS.addScaled(
          -weights[i], table, picks[i] * length + column, y, yAt + column, length - column);
    }
  }

  /** row ← row + weight·x, for each row. */
  public void spread(double[] table, int[] picks, double[] weights, int from, int to, double[] x) {
    spreadFrom(0, table, picks, weights, from, to, x);
  }

  final void spreadFrom(
      int column, double[] table, int[] picks, double[] weights, int from, int to, double[] x) {
    for (int i = from; i < to; i++) {
      OPS.addScaled(weights[i], x, column, table, picks[i] * length + column, length - column);
    }
  }
}
