package io.sparrow.coding;

import static io.sparrow.testing.Matrices.gaussian;
import static io.sparrow.testing.Matrices.product;
import static io.sparrow.testing.Matrices.unitRows;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.linalg.Matrix;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("backend")
class GreedyCodersTest {
  private static final Matrix ALIKE =
      Matrix.wrap(new double[] {1, 0, 0, 0.96, 0.28, 0, 0, 0.6, 0.8}, 3, 3);
  private static final double[] BETWEEN = {1, -0.1, 0};

  @Nested
  class OfOmp extends GreedyContract<Omp.Builder> {
    OfOmp() {
      super(Omp::builder, Omp.Builder::build, NaivePursuit::omp);
    }

    @Test
    void takesTheMostCorrelatedAtom() {
      assertArrayEquals(
          new double[] {1, 0, -0.06}, withSparsity(2, ALIKE).encode(BETWEEN).toDense(), 1e-12);
    }
  }

  @Nested
  class OfOrmp extends GreedyContract<Ormp.Builder> {
    OfOrmp() {
      super(Ormp::builder, Ormp.Builder::build, NaivePursuit::ormp);
    }

    @Test
    void takesTheAtomThatLeavesLeast() {
      assertArrayEquals(
          new double[] {1.342857, -0.357143, 0},
          withSparsity(2, ALIKE).encode(BETWEEN).toDense(),
          1e-6);
    }
  }

  @Nested
  class OfNonNegativeOmp extends GreedyContract<Omp.Builder> {
    OfNonNegativeOmp() {
      super(
          atoms -> Omp.builder(atoms).nonNegative(true),
          Omp.Builder::build,
          NaivePursuit::nonNegative);
    }

    @Test
    void dropsAnAtomWhoseCoefficientWouldTurnNegative() {
      Matrix rows = Matrix.wrap(new double[] {1, 1, 0.5, 1, 0, 0, 0, 1, 0}, 3, 3);
      Code code = withSparsity(3, rows).encode(new double[] {1, 1, -0.1});
      assertArrayEquals(new double[] {0, 1, 1}, code.toDense(), 1e-14);
      assertEquals(2, code.size());
    }

    @Test
    void endsAtTheNonNegativeOptimumWhenNothingStopsIt() {
      Matrix many = gaussian(random, 300, DIMENSION);
      Codes codes = withSparsity(ATOMS, atoms).encode(many);
      Matrix dense = codes.toDense();
      Matrix slopes = product(product(dense, atoms), atoms.transpose());
      Matrix wanted = product(many, atoms.transpose());
      for (int i = 0; i < dense.array().length; i++) {
        double slope = slopes.array()[i] - wanted.array()[i];
        assertTrue(
            dense.array()[i] == 0 ? slope > -1e-8 : dense.array()[i] > 0 && Math.abs(slope) < 1e-8);
        assertEquals(StopReason.CONVERGED, codes.stopReason(i / ATOMS));
      }
    }
  }

  @Nested
  class OfSubspacePursuit extends GreedyContract<SubspacePursuit.Builder> {
    OfSubspacePursuit() {
      super(SubspacePursuit::builder, SubspacePursuit.Builder::build, NaivePursuit::subspace);
    }

    @Test
    void recoversPlantedSignsWhereOmpOftenFails() {
      int byPursuit = 0;
      int byOmp = 0;
      for (int round = 0; round < 20; round++) {
        Matrix rows = unitRows(random, 256, 64);
        Matrix planted = Matrix.zeros(100, 256);
        for (int trial = 0; trial < 100; trial++) {
          for (int atom : random.ints(0, 256).distinct().limit(8).toArray()) {
            planted.set(trial, atom, random.nextBoolean() ? 1 : -1);
          }
        }
        Matrix mixed = product(planted, rows);
        Coder pursuit = withSparsity(8, rows);
        byPursuit += recovered(planted, pursuit.encode(mixed));
        byOmp +=
            recovered(planted, Omp.builder(pursuit.dictionary()).sparsity(8).build().encode(mixed));
      }
      assertTrue(byPursuit >= 1980 && byOmp < 1800, byPursuit + " and " + byOmp + " of 2000");
    }

    private int recovered(Matrix planted, Codes codes) {
      Matrix found = codes.toDense();
      Arrays.setAll(found.array(), i -> Math.abs(found.array()[i] - planted.array()[i]));
      return IntStream.range(0, planted.rows())
          .map(row -> Arrays.stream(found.row(row)).sum() < 1e-9 ? 1 : 0)
          .sum();
    }
  }
}
