package io.sparrow.learning.jsdl;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.difference;
import static io.sparrow.testing.Matrices.gaussian;
import static io.sparrow.testing.Matrices.norm;
import static io.sparrow.testing.Matrices.product;
import static io.sparrow.testing.Matrices.scaled;
import static io.sparrow.testing.Matrices.unitRows;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.linalg.Gemm;
import io.sparrow.linalg.Matrix;
import io.sparrow.testing.Reference;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("backend")
class LagrangeAtomUpdateTest {
  private static Matrix update(Matrix signals, Matrix codes, Matrix start) {
    Matrix atoms = start.copy();
    Matrix byAtom = codes.transpose();
    LagrangeAtomUpdate.update(
        new Gemm(), product(byAtom, codes), product(byAtom, signals), atoms, () -> false);
    return atoms;
  }

  private static double objective(Matrix signals, Matrix codes, Matrix atoms) {
    return Math.pow(norm(difference(signals, product(codes, atoms))), 2) / 2;
  }

  @Test
  void matchesSciPy() {
    Matrix signals = Reference.matrix("dictionary_update", "signals");
    Matrix codes = Reference.matrix("dictionary_update", "codes");
    Matrix atoms = update(signals, codes, Matrix.zeros(6, 19));
    assertClose(Reference.matrix("dictionary_update", "atoms"), atoms, 1e-6);
    assertEquals(
        Reference.number("dictionary_update", "objective"), objective(signals, codes, atoms), 1e-6);
  }

  @Test
  void oneBoundHoldsAndOneDoesNot() {
    Matrix signals = Matrix.ofRows(new double[] {3, 0, 1}, new double[] {0, 0.5, 1}).transpose();
    Matrix codes = Matrix.ofRows(new double[] {1, 0, 1}, new double[] {0, 1, 1}).transpose();
    Matrix atoms = update(signals, codes, Matrix.identity(2));
    Matrix expected =
        Matrix.ofRows(new double[] {0.997459, 0.071247}, new double[] {0.001271, 0.714376});
    assertClose(expected, atoms, 1e-6);
    assertEquals(2.053583, objective(signals, codes, atoms), 1e-6);
  }

  @Test
  void isOptimalWithUnusedAtomsAndSingularSystems() {
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      int count = 2 + random.nextInt(12);
      int rank = 1 + random.nextInt(count);
      Matrix signals = gaussian(random, 30, 1 + random.nextInt(9));
      Matrix codes = product(gaussian(random, 30, rank), gaussian(random, rank, count));
      codes = scaled(Math.pow(10, -3 + 4 * random.nextDouble()), codes);
      Matrix.zeros(30, 1).copyInto(codes.block(0, 0, 30, 1));
      Matrix start = unitRows(random, count, signals.columns());
      Matrix atoms = update(signals, codes, start);
      assertArrayEquals(start.row(0), atoms.row(0));

      // By convexity, no atoms in the unit ball gain more than this.
      Matrix pulls = product(codes.transpose(), difference(signals, product(codes, atoms)));
      double gap = 0;
      for (int j = 0; j < count; j++) {
        Matrix atom = atoms.rowRange(j, j + 1);
        Matrix pull = pulls.rowRange(j, j + 1);
        assertTrue(norm(atom) <= 1 + 1e-15);
        gap += norm(pull) - product(pull, atom.transpose()).get(0, 0);
      }
      assertTrue(gap <= 1e-6 * objective(signals, codes, atoms), "trial " + trial + ": " + gap);
    }
  }
}
