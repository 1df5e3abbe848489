// Also derived in single precision.
package io.sparrow.linalg;

import static io.sparrow.testing.Matrices.difference;
import static io.sparrow.testing.Matrices.norm;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;

/** Operands that expose a kernel which strays, and LAPACK's measure of accuracy. */
final class Operands {
  private Operands() {}

  static Matrix smallIntegers(Random random, int rows, int columns) {
    Matrix matrix = Matrix.zeros(rows, columns);
    for (int i = 0; i < rows * columns; i++) {
      matrix.array()[i] = random.nextInt(9) - 4;
    }
    return matrix;
  }

  /** A copy at an offset inside an array of NaN. */
  static Matrix poisoned(Matrix source) {
    int stride = source.columns() + 3;
    double[] values = new double[5 + (source.rows() + 1) * stride];
    Arrays.fill(values, Double.NaN);
    Matrix view = Matrix.wrap(values, 5, source.rows(), source.columns(), stride);
    source.copyInto(view);
    return view;
  }

  static void assertPaddingUntouched(Matrix view) {
    int poisoned = 0;
    for (double value : view.array()) {
      poisoned += Double.isNaN(value) ? 1 : 0;
    }
    assertEquals(view.array().length - view.rows() * view.columns(), poisoned);
  }

  /** What to store so that {@code op} of it is the given matrix. */
  static Matrix stored(Matrix matrix, Transpose op) {
    return poisoned(op == Transpose.YES ? transposed(matrix) : matrix);
  }

  static Matrix transposed(Matrix matrix) {
    Matrix result = Matrix.zeros(matrix.columns(), matrix.rows());
    for (int at = 0; at < result.array().length; at++) {
      result.array()[at] = matrix.get(at % matrix.rows(), at / matrix.rows());
    }
    return result;
  }

  /** ‖actual − expected‖ / (size·scale·ε) must be below 30, which NaN is not. */
  static void assertResidual(Matrix expected, Matrix actual, int size, double scale) {
    double error = norm(difference(actual, expected));
    double ratio = error == 0 ? 0 : error / (size * scale * Math.ulp(1.0));
    assertTrue(ratio < 30, () -> "scaled residual " + ratio + " for a " + expected);
  }
}
