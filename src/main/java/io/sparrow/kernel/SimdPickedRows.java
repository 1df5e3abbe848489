package io.sparrow.kernel;

import static io.sparrow.kernel.Simd.LANES;
import static io.sparrow.kernel.Simd.SPECIES;
import static io.sparrow.kernel.Simd.fma;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;

/** {@link PickedRows} with four vectors held in registers. */
final class SimdPickedRows extends PickedRows {
  private static final int RUN = 4 * LANES;

  /** Room on either side keeps other threads' data out of the cache lines of the sums. */
  private final double[] sums = new double[3 * RUN];

  private SimdPickedRows(int length) {
    super(length);
  }

  /** Its return type keeps the verifier from loading this class on the scalar backend. */
  static PickedRows create(int length) {
    return new SimdPickedRows(length);
  }

  @Override
  public void dot(
      double[] table, int[] picks, int from, int to, double[] x, int xAt, double[] out, int outAt) {
    for (int first = from; first < to; first += 4) {
      dotFour(table, picks, first, to - 1, x, xAt);
      for (int i = 0; i < 4 && first + i < to; i++, outAt += SmallSystems.BATCH) {
        double sum = 0;
        for (int lane = 0; lane < LANES; lane += 2) {
          sum += sums[RUN + i * LANES + lane] + sums[RUN + i * LANES + lane + 1];
        }
        for (int j = length & -LANES; j < length; j++) {
          sum += table[picks[first + i] * length + j] * x[xAt + j];
        }
        out[outAt] = sum;
      }
    }
  }

  private void dotFour(double[] table, int[] picks, int first, int last, double[] x, int xAt) {
    int row0 = picks[first] * length;
    int row1 = picks[Math.min(first + 1, last)] * length;
    int row2 = picks[Math.min(first + 2, last)] * length;
    int row3 = picks[Math.min(first + 3, last)] * length;
    DoubleVector sum0 = DoubleVector.zero(SPECIES);
    DoubleVector sum1 = sum0;
    DoubleVector sum2 = sum0;
    DoubleVector sum3 = sum0;
    for (int j = 0, end = length & -LANES; j < end; j += LANES) {
      DoubleVector values = fromArray(SPECIES, x, xAt + j);
      sum0 = fma(values, fromArray(SPECIES, table, row0 + j), sum0);
      sum1 = fma(values, fromArray(SPECIES, table, row1 + j), sum1);
      sum2 = fma(values, fromArray(SPECIES, table, row2 + j), sum2);
      sum3 = fma(values, fromArray(SPECIES, table, row3 + j), sum3);
    }
    sum0.intoArray(sums, RUN);
    sum1.intoArray(sums, RUN + LANES);
    sum2.intoArray(sums, RUN + 2 * LANES);
    sum3.intoArray(sums, RUN + 3 * LANES);
  }

  @Override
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
    int j = 0;
    for (; j <= length - RUN; j += RUN) {
      DoubleVector left0 = fromArray(SPECIES, x, xAt + j);
      DoubleVector left1 = fromArray(SPECIES, x, xAt + j + LANES);
      DoubleVector left2 = fromArray(SPECIES, x, xAt + j + 2 * LANES);
      DoubleVector left3 = fromArray(SPECIES, x, xAt + j + 3 * LANES);
      for (int i = from; i < to; i++) {
        DoubleVector weight = broadcast(SPECIES, -weights[i]);
        int at = picks[i] * length + j;
        left0 = fma(weight, fromArray(SPECIES, table, at), left0);
        left1 = fma(weight, fromArray(SPECIES, table, at + LANES), left1);
        left2 = fma(weight, fromArray(SPECIES, table, at + 2 * LANES), left2);
        left3 = fma(weight, fromArray(SPECIES, table, at + 3 * LANES), left3);
      }
      left0.intoArray(y, yAt + j);
      left1.intoArray(y, yAt + j + LANES);
      left2.intoArray(y, yAt + j + 2 * LANES);
      left3.intoArray(y, yAt + j + 3 * LANES);
    }
    if (j < length) {
      subtractFrom(j, table, picks, weights, from, to, x, xAt, y, yAt);
    }
  }

  @Override
  public void spread(double[] table, int[] picks, double[] weights, int from, int to, double[] x) {
    int j = 0;
    for (; j <= length - RUN; j += RUN) {
      DoubleVector x0 = fromArray(SPECIES, x, j);
      DoubleVector x1 = fromArray(SPECIES, x, j + LANES);
      DoubleVector x2 = fromArray(SPECIES, x, j + 2 * LANES);
      DoubleVector x3 = fromArray(SPECIES, x, j + 3 * LANES);
      for (int i = from; i < to; i++) {
        DoubleVector weight = broadcast(SPECIES, weights[i]);
        int at = picks[i] * length + j;
        DoubleVector sum0 = fma(weight, x0, fromArray(SPECIES, table, at));
        DoubleVector sum1 = fma(weight, x1, fromArray(SPECIES, table, at + LANES));
        DoubleVector sum2 = fma(weight, x2, fromArray(SPECIES, table, at + 2 * LANES));
        DoubleVector sum3 = fma(weight, x3, fromArray(SPECIES, table, at + 3 * LANES));
        sum0.intoArray(table, at);
        sum1.intoArray(table, at + LANES);
        sum2.intoArray(table, at + 2 * LANES);
        sum3.intoArray(table, at + 3 * LANES);
      }
    }
    if (j < length) {
      spreadFrom(j, table, picks, weights, from, to, x);
    }
  }
}
