package io.sparrow.coding;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.gaussian;
import static io.sparrow.testing.Matrices.product;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.linalg.Matrix;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The shapes that are coded with a signal in each lane. */
@Tag("kernel")
class TinySignalsTest {
  /** Two blocks and part of a third. */
  private static final int SIGNALS = 135;

  /** No solver takes signals this long in lanes. */
  private static final int LONG = 40;

  private final Random random = new Random(3);

  @Nested
  class OmpContract extends CoderContract {
    OmpContract() {
      super(16, 8);
    }

    @Override
    Coder coder(Dictionary dictionary, double scale) {
      return Omp.builder(dictionary).sparsity(4).maxResidual(scale).build();
    }
  }

  @Nested
  class LassoContract extends CoderContract {
    LassoContract() {
      super(4, 5);
    }

    @Override
    Coder coder(Dictionary dictionary, double scale) {
      return Lasso.builder(dictionary).lambda(scale).build();
    }
  }

  @Test
  void ompAgreesWithItsDefinition() {
    for (int[] shape : new int[][] {{1, 1}, {3, 2}, {3, 4}, {5, 7}, {8, 16}, {7, 32}}) {
      Matrix atoms = gaussian(random, shape[1], shape[0]);
      double[][] rows = new double[atoms.rows()][];
      Arrays.setAll(rows, atoms::row);
      NaivePursuit naive = new NaivePursuit(rows);
      int sparsity = Math.min(shape[1], (shape[0] + 1) / 2);
      Matrix signals = gaussian(random, 70, shape[0]);
      Codes codes = Omp.builder(Dictionary.of(atoms)).sparsity(sparsity).build().encode(signals);
      Matrix dense = codes.toDense();
      for (int row = 0; row < signals.rows(); row++) {
        double[] expected = naive.omp(signals.row(row), sparsity);
        assertArrayEquals(expected, dense.row(row), 1e-10);
        assertEquals(naive.error(signals.row(row), expected), codes.residualNorm(row), 1e-10);
      }
    }
  }

  @Test
  void ompStopsEachSignalOfABlockWhereItShould() {
    for (Matrix atoms : new Matrix[] {gaussian(random, 4, 3), gaussian(random, 16, 8), awkward()}) {
      assertAsWhenLong(atoms, dictionary -> Omp.builder(dictionary).sparsity(9).build());
      assertAsWhenLong(
          atoms, dictionary -> Omp.builder(dictionary).sparsity(2).maxResidual(1.1).build());
    }
  }

  @Test
  void ompLeavesOutAnAtomThatDependsOnTheChosenOnes() {
    Matrix atoms = Matrix.ofRows(new double[] {1, 0}, new double[] {1, 1e-9});
    Code code = Omp.builder(Dictionary.of(atoms)).sparsity(2).build().encode(new double[] {1, -1});
    assertArrayEquals(new double[] {1, 0}, code.toDense());
    assertEquals(StopReason.CONVERGED, code.stopReason());
  }

  @Test
  void ompLeavesItOutInEveryLane() {
    Matrix atoms = Matrix.ofRows(new double[] {1, 0}, new double[] {1, 1e-9});
    Matrix signals = gaussian(random, SIGNALS, 2);
    Codes codes = Omp.builder(Dictionary.of(atoms)).sparsity(2).build().encode(signals);
    for (int row = 0; row < SIGNALS; row++) {
      assertEquals(1, codes.size(row));
      assertEquals(Math.abs(signals.get(row, 1)), codes.residualNorm(row), 1e-8);
    }
  }

  @Test
  void theLassoMeetsItsOptimalityConditions() {
    for (int trial = 0; trial < 32; trial++) {
      Matrix atoms = gaussian(random, 1 + trial % 4, 2 + trial / 8);
      boolean nonNegative = trial % 8 >= 4;
      Matrix signals = gaussian(random, SIGNALS, atoms.columns());
      Coder lasso =
          Lasso.builder(Dictionary.of(atoms)).lambda(0.3).nonNegative(nonNegative).build();
      Matrix codes = lasso.encode(signals).toDense();
      Matrix fits = product(product(codes, atoms), atoms.transpose());
      Matrix correlations = product(signals, atoms.transpose());
      for (int i = 0; i < codes.array().length; i++) {
        double pull = correlations.array()[i] - fits.array()[i];
        double coefficient = codes.array()[i];
        assertTrue(coefficient >= 0 || !nonNegative);
        assertTrue((nonNegative ? pull : Math.abs(pull)) < 0.3 + 1e-10);
        assertEquals(coefficient == 0 ? pull : Math.copySign(0.3, coefficient), pull, 1e-10);
      }
    }
  }

  @Test
  void theLassoKeepsItsOptionsAndItsExactZeros() {
    Matrix stains = Matrix.ofRows(new double[] {0.65, 0.7, 0.29}, new double[] {0.07, 0.99, 0.11});
    for (Matrix atoms :
        new Matrix[] {stains, gaussian(random, 3, 3), gaussian(random, 4, 3), awkward()}) {
      double[] weights = Arrays.copyOf(new double[] {0, 2, 0.5, 1}, atoms.rows());
      assertAsWhenLong(
          atoms, dictionary -> Lasso.builder(dictionary).lambda(0.2).nonNegative(true).build());
      assertAsWhenLong(
          atoms,
          dictionary -> Lasso.builder(dictionary).lambda(0.2).weights(weights).ridge(0.1).build());
      assertAsWhenLong(
          atoms, dictionary -> Lasso.builder(dictionary).lambda(0.2).maxIterations(1).build());
    }
    assertAsWhenLong(stains, dictionary -> Lasso.builder(dictionary).lambda(0).build());
  }

  /** An atom, its copy, zeros and another. */
  private static Matrix awkward() {
    return Matrix.wrap(new double[] {1, 2, 0, 1, 2, 0, 0, 0, 0, 0, 1, 1}, 4, 3);
  }

  /** Zeros after each signal and atom change the solver, and nothing else. */
  private void assertAsWhenLong(Matrix atoms, Function<Dictionary, Coder> newCoder) {
    Matrix signals = gaussian(random, SIGNALS, atoms.columns());
    atoms.copyInto(signals.rowRange(60, 60 + atoms.rows()));
    Matrix.zeros(2, atoms.columns()).copyInto(signals.rowRange(5, 7));
    Coder coder = newCoder.apply(Dictionary.of(atoms));
    Codes codes = coder.encode(signals);
    Codes expected = newCoder.apply(Dictionary.of(lengthened(atoms))).encode(lengthened(signals));
    Matrix dense = codes.toDense();
    assertClose(expected.toDense(), dense, 1e-8);
    for (int row = 0; row < SIGNALS; row++) {
      assertEquals(expected.size(row), codes.size(row));
      assertEquals(expected.stopReason(row), codes.stopReason(row));
      assertEquals(expected.residualNorm(row), codes.residualNorm(row), 1e-8);
      Code alone = coder.encode(signals.row(row));
      assertArrayEquals(dense.row(row), alone.toDense());
      assertEquals(codes.residualNorm(row), alone.residualNorm());
    }
  }

  private static Matrix lengthened(Matrix rows) {
    Matrix longer = Matrix.zeros(rows.rows(), LONG);
    rows.copyInto(longer.block(0, 0, rows.rows(), rows.columns()));
    return longer;
  }
}
