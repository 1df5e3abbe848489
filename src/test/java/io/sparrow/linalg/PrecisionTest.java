package io.sparrow.linalg;

import static io.sparrow.testing.Matrices.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import org.junit.jupiter.api.Test;

class PrecisionTest {
  @Test
  void copiesRoundToTheNearestFloatAndWidenExactly() {
    Matrix view = Matrix.wrap(new double[] {9, 0.1, 1e-60, 9, Double.NaN, -1 / 0.0}, 1, 2, 2, 3);
    FloatMatrix rounded = FloatMatrix.copyOf(view);
    assertArrayEquals(new float[] {0.1f, 0, Float.NaN, -1 / 0f}, rounded.array());
    assertArrayEquals(new double[] {0.1f, 0, Double.NaN, -1 / 0.0}, Matrix.copyOf(rounded).array());
  }

  @Test
  void refusesAnEntryThatNoFloatHolds() {
    Matrix large = Matrix.ofRows(new double[] {1, -1e39});
    assertRefused("row 0, column 1 is -1.0E39", () -> FloatMatrix.copyOf(large));
  }
}
