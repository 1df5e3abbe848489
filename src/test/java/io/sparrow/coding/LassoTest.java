package io.sparrow.coding;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.difference;
import static io.sparrow.testing.Matrices.gaussian;
import static io.sparrow.testing.Matrices.product;
import static io.sparrow.testing.Matrices.scaled;
import static io.sparrow.testing.Matrices.unitRows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.linalg.Matrix;
import io.sparrow.testing.Matrices;
import io.sparrow.testing.Reference;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("backend")
class LassoTest {
  private static Lasso.Builder over(Matrix atoms) {
    return Lasso.builder(Dictionary.of(atoms));
  }

  @Test
  void matchesScikitLearn() {
    Lasso.Builder builder = over(Reference.matrix("coding", "atoms")).lambda(0.5);
    Matrix signals = Reference.matrix("coding", "signals");
    assertClose(
        Reference.matrix("coding", "lasso_0_5"), builder.build().encode(signals).toDense(), 1e-9);
    assertClose(
        Reference.matrix("coding", "nonnegative_lasso_0_5"),
        builder.nonNegative(true).build().encode(signals).toDense(),
        1e-9);
  }

  @Test
  void isOptimalOverAwkwardAtoms() {
    for (int seed = 0; seed < 600; seed++) {
      Random random = new Random(seed);
      int dimension = 1 + random.nextInt(24);
      Matrix atoms = awkwardAtoms(random, seed % 6, 1 + random.nextInt(70), dimension);
      Matrix signals = seed % 6 == 0 ? signs(random, 4, dimension) : gaussian(random, 4, dimension);
      atoms.rowRange(0, 1).copyInto(signals.rowRange(0, 1));
      // Near copies with next to no penalty are beyond a Gram matrix's digits.
      double lambda =
          new double[] {1, 0.1, 1e-3, 1e-6, 1e-10, 0}[random.nextInt(seed % 6 == 5 ? 4 : 6)];
      Lasso lasso = over(atoms).lambda(lambda).nonNegative(random.nextBoolean()).build();
      assertOptimal(lasso, signals, 1e-11);
    }
  }

  private static Matrix awkwardAtoms(Random random, int kind, int count, int dimension) {
    if (kind == 0) {
      return signs(random, count, dimension); // Ties everywhere.
    }
    if (kind == 1) {
      int rank = 1 + dimension / 3;
      return product(gaussian(random, count, rank), gaussian(random, rank, dimension));
    }
    Matrix atoms = unitRows(random, count, dimension);
    for (int j = 1; j < count; j++) {
      Matrix atom = atoms.rowRange(j, j + 1);
      int earlier = random.nextInt(j);
      Matrix other = atoms.rowRange(earlier, earlier + 1);
      Matrix replacement =
          switch (kind) {
            case 2 -> scaled(random.nextInt(3) - 1, other);
            case 3 -> Matrices.sum(0.5, other, 0.5, atoms.rowRange(j - 1, j));
            case 4 -> scaled(Math.pow(10, random.nextInt(7) - 3), atom);
            default -> Matrices.sum(1, other, Math.pow(10, -random.nextInt(15)), atom);
          };
      if (random.nextBoolean()) {
        replacement.copyInto(atom);
      }
    }
    return atoms;
  }

  private static Matrix signs(Random random, int rows, int columns) {
    return Matrix.wrap(
        random.ints(rows * columns, -1, 2).asDoubleStream().toArray(), rows, columns);
  }

  @Test
  void worksWithoutAGramMatrix() {
    Random random = new Random(2);
    Lasso lasso = over(gaussian(random, 4200, 12)).lambda(0.3).build();
    assertNull(lasso.dictionary().gram());
    assertOptimal(lasso, gaussian(random, 10, 12), 1e-11);
  }

  /** Checks the optimality conditions from their definition. */
  private static void assertOptimal(Lasso lasso, Matrix signals, double tolerance) {
    Matrix atoms = lasso.dictionary().atoms();
    Codes codes = lasso.encode(signals);
    Matrix dense = codes.toDense();
    Matrix residuals = difference(signals, product(dense, atoms));
    Matrix correlations = product(residuals, atoms.transpose());
    for (int i = 0; i < signals.rows(); i++) {
      assertEquals(StopReason.CONVERGED, codes.stopReason(i));
      double size = norm(signals, i);
      for (int j = 0; j < atoms.rows(); j++) {
        size += Math.abs(dense.get(i, j)) * norm(atoms, j);
      }
      assertEquals(norm(residuals, i), codes.residualNorm(i), tolerance * size);
      for (int j = 0; j < atoms.rows(); j++) {
        double correlation = correlations.get(i, j);
        double excess =
            dense.get(i, j) != 0
                ? Math.abs(correlation - Math.copySign(lasso.lambda(), dense.get(i, j)))
                : (lasso.isNonNegative() ? correlation : Math.abs(correlation)) - lasso.lambda();
        assertTrue(excess <= tolerance * size * norm(atoms, j), "an excess of " + excess);
        assertTrue(!lasso.isNonNegative() || dense.get(i, j) >= 0);
      }
    }
  }

  private static double norm(Matrix matrix, int row) {
    return Matrices.norm(matrix.rowRange(row, row + 1));
  }
}
