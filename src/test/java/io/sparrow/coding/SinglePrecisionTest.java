package io.sparrow.coding;

import static io.sparrow.coding.CoderContract.assertSameCodes;
import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.assertRefused;
import static io.sparrow.testing.Matrices.difference;
import static io.sparrow.testing.Matrices.gaussian;
import static io.sparrow.testing.Matrices.norm;
import static io.sparrow.testing.Matrices.product;
import static io.sparrow.testing.Matrices.scaled;
import static io.sparrow.testing.Matrices.sum;
import static io.sparrow.testing.Matrices.unitRows;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.linalg.FloatMatrix;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.Precision;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Coders over a dictionary of floats, against the same coders over the same atoms as doubles. */
class SinglePrecisionTest {
  /** Each takes the signals' scale. */
  private static final List<BiFunction<Dictionary, Double, Coder>> CODERS =
      List.of(
          (atoms, scale) -> Omp.builder(atoms).sparsity(6).build(),
          (atoms, scale) -> Omp.builder(atoms).maxResidual(2 * scale).build(),
          (atoms, scale) -> Omp.builder(atoms).sparsity(6).nonNegative(true).build(),
          (atoms, scale) -> Ormp.builder(atoms).sparsity(6).build(),
          (atoms, scale) -> SubspacePursuit.builder(atoms).sparsity(4).build(),
          (atoms, scale) -> Lasso.builder(atoms).lambda(0.3 * scale).build(),
          (atoms, scale) -> Lasso.builder(atoms).lambda(0.3 * scale).nonNegative(true).build());

  private final Random random = new Random(5);
  private final Matrix atoms = rounded(unitRows(random, 70, 24));
  private final Matrix signals = gaussian(random, 60, 24);
  private final Dictionary single = Dictionary.of(atoms, Precision.SINGLE);

  private static Matrix rounded(Matrix values) {
    return Matrix.copyOf(FloatMatrix.copyOf(values));
  }

  /** Also checks that the reported residual is the true one. */
  private static Codes assertResidualsOfDouble(
      Function<Dictionary, Coder> coder, Matrix atoms, Matrix signals) {
    Codes expected = coder.apply(Dictionary.of(atoms)).encode(signals);
    Codes actual = coder.apply(Dictionary.of(atoms, Precision.SINGLE)).encode(signals);
    Matrix left = difference(signals, product(actual.toDense(), atoms));
    for (int row = 0; row < signals.rows(); row++) {
      double size = norm(signals.rowRange(row, row + 1));
      String name = coder.apply(Dictionary.of(atoms)) + " at row " + row;
      assertEquals(expected.residualNorm(row), actual.residualNorm(row), 1e-4 * size, name);
      assertEquals(norm(left.rowRange(row, row + 1)), actual.residualNorm(row), 1e-5 * size, name);
    }
    return actual;
  }

  @Test
  void givesTheCodesOfDoubleToAFloatsDigits() {
    Mask mask = Mask.allObserved(60, 24);
    for (int row = 0; row < 60; row++) {
      mask.setObserved(row, row % 24, false);
    }
    for (var coder : CODERS) {
      Coder wide = coder.apply(Dictionary.of(atoms), 1.0);
      Codes codes = assertResidualsOfDouble(over -> coder.apply(over, 1.0), atoms, signals);
      assertClose(wide.encode(signals).toDense(), codes.toDense(), 1e-4);
      assertClose(
          wide.encode(signals, mask).toDense(),
          coder.apply(single, 1.0).encode(signals, mask).toDense(),
          1e-4);
    }
  }

  @Test
  void givesTheScaledCodeFarBeyondAFloatsRange() {
    for (var coder : CODERS) {
      Matrix expected = coder.apply(single, 1.0).encode(signals).toDense();
      for (double scale : new double[] {1e-300, 1e-44, 1e-30, 1e30, 1e38, 1e300}) {
        Codes codes = coder.apply(single, scale).encode(scaled(scale, signals));
        assertClose(expected, scaled(1 / scale, codes.toDense()), 1e-4);
      }
    }
  }

  @Test
  void takesAtomsOfAnySizeThatAFloatHolds() {
    Matrix expected = Omp.builder(single).sparsity(6).build().encode(signals).toDense();
    for (double scale : new double[] {1e-30, 1e30}) {
      Dictionary far = Dictionary.of(scaled(scale, atoms), Precision.SINGLE);
      Codes codes = Omp.builder(far).sparsity(6).build().encode(scaled(1 / scale, signals));
      assertClose(expected, scaled(scale * scale, codes.toDense()), 1e-4);
    }
    assertRefused("too small", () -> Dictionary.of(scaled(1e-50, atoms), Precision.SINGLE));
    assertRefused("too large", () -> Dictionary.of(scaled(1e39, atoms), Precision.SINGLE));
    assertRefused("too small", () -> Dictionary.of(FloatMatrix.copyOf(scaled(1e-41, atoms))));
    atoms.set(3, 4, Double.NaN);
    assertRefused("row 3, column 4", () -> Dictionary.of(FloatMatrix.copyOf(atoms)));
  }

  private Matrix planted() {
    Matrix codes = Matrix.zeros(60, 70);
    for (int row = 0; row < 60; row++) {
      codes.set(row, row, 3);
      codes.set(row, row + 7, -1);
    }
    return product(codes, atoms);
  }

  @Test
  void spendsNoAtomOnTheRoundingOfAFloat() {
    for (Coder coder :
        List.of(
            Omp.builder(single).sparsity(6).build(), Ormp.builder(single).sparsity(6).build())) {
      Codes codes = coder.encode(FloatMatrix.copyOf(planted()));
      for (int row = 0; row < 60; row++) {
        assertEquals(2, codes.size(row));
        assertEquals(StopReason.CONVERGED, codes.stopReason(row));
      }
    }
  }

  @Test
  void meetsBoundsThatAFloatCannotResolve() {
    for (double bound : new double[] {1e-2, 1e-4, 1e-6, 1e-8, 1e-11}) {
      Matrix noisy = sum(1, planted(), bound / 2, signals);
      List<Function<Dictionary, Coder>> coders =
          List.of(
              over -> Omp.builder(over).maxResidual(bound).build(),
              over -> Ormp.builder(over).maxResidual(bound).build());
      for (var coder : coders) {
        Codes expected = coder.apply(Dictionary.of(atoms)).encode(noisy);
        Codes codes = coder.apply(single).encode(noisy);
        Matrix left = difference(noisy, product(codes.toDense(), atoms));
        for (int row = 0; row < 60; row++) {
          assertEquals(StopReason.RESIDUAL, codes.stopReason(row));
          assertTrue(norm(left.rowRange(row, row + 1)) <= bound * 1.001);
          assertEquals(expected.size(row), codes.size(row), 2);
        }
      }
    }
  }

  @Test
  void tellsApartAtomsThatItsGramMatrixCannot() {
    Matrix alike = Matrix.ofRows(new double[13], new double[13]);
    alike.set(0, 0, 1);
    alike.set(1, 0, 1);
    alike.set(1, 1, 0x1p-12);
    Matrix signal = Matrix.zeros(1, 13);
    signal.set(0, 0, 1);
    signal.set(0, 1, 1);
    Codes codes =
        assertResidualsOfDouble(over -> Omp.builder(over).sparsity(2).build(), alike, signal);
    assertClose(Matrix.ofRows(new double[] {-4095, 4096}), codes.toDense(), 1e-6);
  }

  @Test
  void solvesTheLassoOverAlikeAtomsAndAtAnyLambda() {
    Matrix common = product(gaussian(random, 70, 2), gaussian(random, 2, 24));
    for (double spread : new double[] {10, 0.3, 1e-3}) {
      Matrix alike = rounded(sum(1, common, spread, atoms));
      for (double lambda : new double[] {1, 1e-2, 1e-5, 0}) {
        Matrix few = signals.rowRange(0, 10);
        assertResidualsOfDouble(over -> Lasso.builder(over).lambda(lambda).build(), alike, few);
        assertResidualsOfDouble(
            over -> Lasso.builder(over).lambda(lambda).nonNegative(true).build(), alike, few);
      }
    }
  }

  @Test
  void codesWithoutAGramMatrix() {
    Matrix many = rounded(unitRows(random, 6000, 24));
    for (var coder : CODERS) {
      assertResidualsOfDouble(over -> coder.apply(over, 1.0), many, signals.rowRange(0, 3));
    }
  }

  @Test
  void theLinearEncoderIsItsProduct() {
    for (double scale : new double[] {1e-30, 1, 1e30}) {
      Coder coder = LinearEncoder.of(single, scaled(0.1, atoms));
      Codes codes = coder.encode(FloatMatrix.copyOf(scaled(scale, signals)));
      Matrix expected = scaled(0.1, product(signals, atoms.transpose()));
      assertClose(expected, scaled(1 / scale, codes.toDense()), 1e-6);
      double left = norm(difference(signals, product(expected, atoms)).rowRange(0, 1));
      assertEquals(left, codes.residualNorm(0) / scale, 1e-5);
    }
    assertRefused("single precision", () -> LinearEncoder.of(single, scaled(1e-60, atoms)));
  }

  @Test
  void picksTheStrongerOfTwoAtomsByOneBitAndTheFirstOfEquals() {
    Coder coder = Omp.builder(Dictionary.of(FloatMatrix.identity(100))).sparsity(4).build();
    float[] signal = new float[100];
    signal[3] = 2;
    signal[90] = -Math.nextUp(2f);
    signal[10] = signal[11] = 1;
    signal[70] = Math.nextUp(1f);
    Code code = coder.encode(signal);
    assertEquals(List.of(90, 3, 70, 10), IntStream.range(0, 4).mapToObj(code::index).toList());
  }

  @Test
  void codesASignalInABatchAsItDoesAlone() {
    for (var coder : CODERS) {
      Coder ready = coder.apply(single, 1.0);
      Matrix batch = ready.encode(signals).toDense();
      for (int row = 0; row < signals.rows(); row += 7) {
        assertArrayEquals(batch.row(row), ready.encode(signals.row(row)).toDense());
      }
    }
  }

  @Test
  void aSignalOfZerosGetsAnEmptyCode() {
    for (var coder : CODERS) {
      Code code = coder.apply(single, 1.0).encode(new float[24]);
      assertEquals(0, code.size());
      assertEquals(0, code.residualNorm());
    }
  }

  @Test
  void followsReplacedAtoms() {
    Matrix others = rounded(unitRows(random, 70, 24));
    for (var coder : CODERS) {
      Coder first = coder.apply(single, 1.0);
      BatchCoder batch = BatchCoder.of(first, Parallelism.sequential());
      Codes codes = first.newCodes(60);
      batch.replaceAtoms(atoms);
      batch.encodeInto(signals, codes);
      batch.replaceAtoms(FloatMatrix.copyOf(others));
      batch.encodeInto(signals, codes);
      assertSameCodes(
          coder.apply(Dictionary.of(others, Precision.SINGLE), 1.0).encode(signals), codes);
    }
  }
}
