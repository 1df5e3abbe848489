package io.sparrow.coding;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.linalg.Matrix;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.DoubleFunction;

/** Holds a result to its multiple at scales all over a double's range. */
final class Scales {
  /** From a few subnormal steps to values of 1e308, and both sides of each change of method. */
  private static final int[] EXPONENTS = {
    -1070, -1060, -1030, -1022, -990, -805, -798, -540, -512, 510, 795, 801, 990, 1015, 1021
  };

  private Scales() {}

  /** Rounds to eighths within ±4, so that every scale of the values is exact. */
  static Matrix coarse(Matrix values) {
    Matrix coarse = values.copy();
    Arrays.setAll(
        coarse.array(), i -> Math.max(-4, Math.min(4, Math.rint(8 * coarse.array()[i]) / 8)));
    return coarse;
  }

  /** The coefficients, and the residual norms in a last column. */
  static Matrix table(Codes codes) {
    Matrix table = Matrix.zeros(codes.count(), codes.atomCount() + 1);
    codes.toDenseInto(table.block(0, 0, codes.count(), codes.atomCount()));
    for (int row = 0; row < codes.count(); row++) {
      table.set(row, codes.atomCount(), codes.residualNorm(row));
    }
    return table;
  }

  /**
   * The result at each scale must be that at 1 times the scale to a power of −1, 0 or 1. Outside
   * the exponents from {@code least} to {@code most}, it may be an error that names the cause.
   */
  static void assertScaled(
      DoubleFunction<Matrix> result, int power, double tolerance, int least, int most) {
    Matrix usual = result.apply(1);
    for (int exponent : EXPONENTS) {
      double scale = Math.scalb(1.0, exponent);
      Matrix actual;
      try {
        actual = assertTimeoutPreemptively(Duration.ofMinutes(1), () -> result.apply(scale));
      } catch (IllegalArgumentException refusal) {
        String what = "at 2^" + exponent + ": " + refusal.getMessage();
        assertTrue(exponent < least || exponent > most, what);
        assertTrue(refusal.getMessage().matches(".*(overflows|too small|too large).*"), what);
        continue;
      }
      // Below the normal range, a result is a whole number of the smallest steps.
      double delta = Math.scalb(tolerance, power * exponent) + 2 * Double.MIN_VALUE;
      for (int i = 0; i < usual.array().length; i++) {
        double expected = Math.scalb(usual.array()[i], power * exponent);
        assertTrue(Double.isFinite(actual.array()[i]), "at 2^" + exponent);
        assertEquals(expected, actual.array()[i], delta, "at 2^" + exponent);
      }
    }
  }
}
