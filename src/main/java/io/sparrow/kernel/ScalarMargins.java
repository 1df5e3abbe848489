package io.sparrow.kernel;

import static io.sparrow.kernel.Dispatch.fma;

/** {@link Margins} in plain loops. */
final class ScalarMargins implements Margins {
  static final double LOG2_E = 1.4426950408889634;
  static final double LEAST_POWER = -800;

  /** Adding this rounds a number to an integer n, and leaves the exponent of 2ⁿ in the low bits. */
  static final double ROUNDER = 0x1.8p52 + Double.MAX_EXPONENT;

  static final int FRACTION_BITS = 52;
  static final int DEGREE = 9;

  /** The Taylor series of 2ʳ, which serves for |r| ≤ ½. */
  static final double[] SERIES = new double[DEGREE + 1];

  static {
    SERIES[0] = 1;
    for (int k = 1; k <= DEGREE; k++) {
      SERIES[k] = SERIES[k - 1] / (LOG2_E * k);
    }
  }

  @Override
  public void gaussian(
      double gamma, double square, double[] squares, double[] row, int at, int length) {
    for (int j = 0; j < length; j++) {
      double power = (row[at + j] + row[at + j] - squares[j] - square) * (gamma * LOG2_E);
      power = power > 0 ? 0 : power < LEAST_POWER ? LEAST_POWER : power;
      double rounded = power + ROUNDER;
      double rest = power - (rounded - ROUNDER);
      double sum = SERIES[DEGREE];
      for (int k = DEGREE - 1; k >= 0; k--) {
        sum = fma(sum, rest, SERIES[k]);
      }
      row[at + j] =
          sum * Double.longBitsToDouble(Double.doubleToRawLongBits(rounded) << FRACTION_BITS);
    }
  }

  @Override
  public void polynomial(
      double gamma, double constant, int degree, double[] row, int at, int length) {
    for (int j = at; j < at + length; j++) {
      double base = row[j] * gamma + constant;
      double power = base;
      for (int k = 1; k < degree; k++) {
        power *= base;
      }
      row[j] = power;
    }
  }

  @Override
  public int largest(double[] values, double[] bars, int length) {
    double best = Double.NEGATIVE_INFINITY;
    int position = -1;
    for (int j = 0; j < length; j++) {
      if (values[j] + bars[j] > best) {
        best = values[j];
        position = j;
      }
    }
    return position;
  }

  @Override
  public void gains(
      int i,
      double[] gradient,
      double[] diagonal,
      double[] row,
      int at,
      double[] gains,
      int length) {
    double ownGradient = gradient[i];
    double ownDiagonal = diagonal[i];
    for (int j = 0; j < length; j++) {
      double slope = ownGradient - gradient[j];
      double curvature = diagonal[j] + ownDiagonal - row[at + j] - row[at + j];
      gains[j] =
          slope * Math.abs(slope) / (curvature < LEAST_CURVATURE ? LEAST_CURVATURE : curvature);
    }
  }
}
