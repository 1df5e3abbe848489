package io.sparrow.coding;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.assertRefused;
import static io.sparrow.testing.Matrices.gaussian;
import static io.sparrow.testing.Matrices.scaled;
import static java.lang.Double.NaN;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import io.sparrow.linalg.Matrix;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PreparationTest {
  private static Matrix row(double... values) {
    return Matrix.ofRows(values);
  }

  private static Coder overIdentity(Preparation preparation, int size) {
    Coder omp = Omp.builder(Dictionary.of(Matrix.identity(size))).sparsity(size).build();
    return Model.of(preparation, omp).coder();
  }

  @Test
  void putsBackTheMeanAndNormOfTheObservedValues() {
    Preparation preparation = Preparation.none().scaled(2).centred().unitNorm();
    Matrix holed = row(1, NaN, 7);
    Mask mask = Mask.hidingNaN(holed);
    Matrix whole = row(1, 4, 7);
    assertClose(whole, preparation.invert(preparation.apply(holed, mask), holed, mask), 1e-14);

    Coder coder = overIdentity(preparation, 3);
    Workspace workspace = coder.newWorkspace();
    Codes codes = coder.newCodes(1);
    coder.encodeInto(holed, mask, workspace, codes);
    assertClose(row(-Math.sqrt(0.5), 0, Math.sqrt(0.5)), codes.toDense(), 1e-15);
    double[] restored = new double[4];
    Code code = coder.encode(holed.array(), mask);
    coder.decodeInto(code, holed.array(), 0, mask, workspace, restored, 1);
    assertArrayEquals(new double[] {0, 1, 4, 7}, restored, 1e-14);

    Mask wrong = Mask.allObserved(1, 2);
    assertRefused("mask", () -> preparation.invert(whole, whole, wrong));
    assertRefused("mask", () -> coder.encodeInto(whole, wrong, workspace, codes));
    assertRefused(
        "mask", () -> coder.decodeInto(code, whole.array(), 0, wrong, workspace, restored, 0));
  }

  @Test
  void takesMeansAndNormsOverTheObservedValues() {
    Preparation preparation =
        Preparation.none()
            .scaled(2)
            .standardised(new double[] {9, 1, 9, 2}, new double[] {1, 1, 1, 2})
            .centred()
            .unitNorm();
    Matrix signals = Matrix.zeros(200, 4);
    row(NaN, 1, NaN, 6).copyInto(signals.rowRange(150, 151));
    row(NaN, NaN, NaN, NaN).copyInto(signals.rowRange(151, 152));
    Mask mask = Mask.hidingNaN(signals);
    Matrix prepared = preparation.apply(signals, mask);
    assertArrayEquals(
        new double[] {0, -Math.sqrt(0.5), 0, Math.sqrt(0.5)}, prepared.row(150), 1e-15);
    assertArrayEquals(new double[4], prepared.row(151), 0);
    assertClose(prepared, overIdentity(preparation, 4).encode(signals, mask).toDense(), 1e-15);
  }

  @Test
  void isEqualWhereItsStepsAreAndTakesItsScaleFirst() {
    Preparation standard = Preparation.none().standardised(new double[] {1}, new double[] {2});
    assertEquals(standard.centred().unitNorm(), standard.unitNorm().centred());
    assertNotEquals(standard, standard.centred());
    assertNotEquals(standard, standard.standardised(new double[] {1}, new double[] {3}));
    assertRefused("set after standardised", () -> standard.scaled(2));
  }

  @Test
  void refusesToOverflow() {
    Matrix signals = Matrix.wrap(new double[] {1, 2, 1.7e308, -1.7e308}, 2, 2);
    Preparation none = Preparation.none();
    Preparation narrow = none.standardised(new double[2], new double[] {1, 1e-9});
    for (Preparation preparation : new Preparation[] {none.scaled(10), none.centred(), narrow}) {
      Coder coder = overIdentity(preparation, 2);
      assertRefused("row 1 overflows", () -> preparation.apply(signals));
      assertRefused("row 1 overflows", () -> coder.encode(signals));
      assertRefused("row 1 overflows", () -> coder.encode(signals, Mask.allObserved(2, 2)));
    }
  }

  @Test
  void givesUnitNormAtEitherEndOfTheRange() {
    for (double value : new double[] {1.7e308, 1e-320}) {
      Matrix prepared = Preparation.none().unitNorm().apply(row(value, value, value, value));
      assertClose(row(0.5, 0.5, 0.5, 0.5), prepared, 1e-15);
    }
  }

  @Test
  void standardisesPastMissingValuesAndConstantColumns() {
    Matrix signals =
        Matrix.wrap(new double[] {1, 0.3, NaN, NaN, 0.1 + 0.2, NaN, 5, 0.3, NaN}, 3, 3);
    ColumnStatistics statistics = ColumnStatistics.of(signals);
    assertArrayEquals(new double[] {3, 0.3, 0}, statistics.means(), 1e-15);
    assertArrayEquals(new double[] {2, 0, 0}, statistics.deviations());
    Preparation preparation = Preparation.none().scaled(10).standardised(statistics);
    assertClose(row(2, 0, 10), preparation.apply(row(7, 0.3, 1)), 1e-14);
  }

  @Test
  void gathersTheSameStatisticsBlockByBlockAndAtAnyScale() {
    Matrix values = gaussian(new Random(5), 500, 1);
    double mean = Arrays.stream(values.array()).average().orElseThrow();
    double squares = Arrays.stream(values.array()).map(v -> (v - mean) * (v - mean)).sum();
    for (double scale : new double[] {1, 1e-200, 1e200}) {
      Matrix signals = scaled(scale, values);
      ColumnStatistics streamed = ColumnStatistics.empty(1).add(signals.rowRange(0, 77));
      Matrix broken = Matrix.wrap(new double[] {1, Double.POSITIVE_INFINITY}, 2, 1);
      assertRefused("row 1, column 0", () -> streamed.add(broken));
      streamed.add(signals.rowRange(77, 500));
      assertArrayEquals(ColumnStatistics.of(signals).deviations(), streamed.deviations());
      assertEquals(mean, streamed.means()[0] / scale, 1e-14);
      assertEquals(Math.sqrt(squares / 500), streamed.deviations()[0] / scale, 1e-13);
    }
  }
}
