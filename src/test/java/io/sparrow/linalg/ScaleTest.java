// Also derived in single precision.
package io.sparrow.linalg;

import static io.sparrow.linalg.Operands.assertResidual;
import static io.sparrow.linalg.Operands.smallIntegers;
import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.gaussian;
import static io.sparrow.testing.Matrices.norm;
import static io.sparrow.testing.Matrices.product;
import static io.sparrow.testing.Matrices.scaled;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Decompositions and solves from the smallest numbers to the largest. */
@Tag("kernel")
class ScaleTest {
  private static final double ROUNDING = 8 * Math.ulp(1.0);
  private static final double SUBNORMAL = 1000 * Double.MIN_VALUE;
  private static final double HUGE = 0.9 * Double.MAX_VALUE;

  private final Random random = new Random(4);

  @Test
  void everyDiagonalSystemIsSolvedForOneAndSeveralRightSides() {
    double[][] diagonals = {
      {4e18, 5e-6, 3},
      {5e-6, 3, 4e18},
      {1, SUBNORMAL, 2},
      {SUBNORMAL, -SUBNORMAL, SUBNORMAL},
      {HUGE, -HUGE, 1}
    };
    for (double[] diagonal : diagonals) {
      for (int sides : new int[] {1, 2, 19}) {
        Matrix a = Matrix.zeros(3, 3);
        for (int i = 0; i < 3; i++) {
          a.set(i, i, diagonal[i]);
        }
        Matrix ones = ones(3, sides);
        Matrix b = product(a, ones);
        assertClose(ones, Qr.of(a).solve(b), ROUNDING);
        assertClose(ones, Qr.pivoted(a).solve(b), ROUNDING);
        for (Transpose op : Transpose.values()) {
          Matrix x = Matrix.zeros(3, sides);
          new TriangularSolver().solveUpperInto(a, op, b, x);
          assertClose(ones, x, ROUNDING);
        }
      }
    }
  }

  @Test
  void scalingAColumnScalesItsCoefficientAndKeepsTheRank() {
    int spread = Double.MAX_EXPONENT - 20;
    for (int trial = 0; trial < 20; trial++) {
      int columns = 2 + random.nextInt(40);
      Matrix a = gaussian(random, 2 * columns + 5, columns);
      Matrix x = gaussian(random, columns, 3);
      Matrix b = product(a, x);
      int[] exponents = random.ints(columns, -spread, spread).toArray();
      for (int j = 0; j < columns; j++) {
        scale(a.block(0, j, a.rows(), 1), exponents[j]);
      }
      for (Qr qr : List.of(Qr.of(a), Qr.pivoted(a))) {
        Matrix found = qr.solve(b);
        for (int j = 0; j < columns; j++) {
          scale(found.rowRange(j, j + 1), exponents[j]);
        }
        assertResidual(x, found, columns, norm(x));
      }
      Matrix last = a.block(0, columns - 1, a.rows(), 1);
      a.block(0, 0, a.rows(), 1).copyInto(last);
      scale(last, exponents[columns - 1] - exponents[0]);
      assertEquals(columns - 1, Qr.of(a).rank());
      assertEquals(columns - 1, Qr.pivoted(a).rank());
    }
  }

  @Test
  void aShortDifferenceOfLongColumnsIsDependent() {
    Matrix startEndDuration = Matrix.zeros(30, 3);
    for (int i = 0; i < 30; i++) {
      int start = 100_000 + random.nextInt(1000);
      int duration = random.nextInt(200);
      startEndDuration.set(i, 0, start);
      startEndDuration.set(i, 1, start + duration);
      startEndDuration.set(i, 2, duration);
    }
    assertEquals(2, Qr.of(startEndDuration).rank());
    assertEquals(2, Qr.pivoted(startEndDuration).rank());
  }

  @Test
  void factorsAndSolvesColumnsNearTheLargestNorm() {
    Matrix a = gaussian(random, 70, 40);
    for (int j = 0; j < 40; j++) {
      Matrix column = a.block(0, j, 70, 1);
      scaled((0.6 + j / 110.0) / norm(column), column).copyInto(column);
    }
    Matrix huge = a.copy();
    scale(huge, Double.MAX_EXPONENT + 1);
    Qr qr = Qr.of(huge);
    Matrix r = qr.r();
    scale(r, -Double.MAX_EXPONENT - 1);
    assertResidual(a, product(qr.q(), r), 70, norm(a));
    assertResidual(Matrix.identity(40), qr.solve(huge), 70, 1);
    assertResidual(Matrix.identity(40), Qr.pivoted(huge).solve(huge), 70, 1);
    assertEquals(39, Qr.pivoted(huge).pivot(0));
    qr.applyQInto(Transpose.YES, huge, huge);
    scale(huge, -Double.MAX_EXPONENT - 1);
    assertResidual(r, huge.rowRange(0, 40), 70, norm(a));
  }

  @Test
  void aNormPastTheLargestNumberIsSolvedButHasNoR() {
    Matrix a = scaled(HUGE, ones(4, 1));
    Qr qr = Qr.of(a);
    assertClose(ones(1, 1), qr.solve(a), ROUNDING);
    String message = assertThrows(IllegalStateException.class, qr::r).getMessage();
    assertTrue(message.contains("the norm of column 0"), message);
  }

  @Test
  void solvesASystemOfSubnormalNumbers() {
    Matrix a = smallIntegers(random, 20, 6);
    Matrix x = smallIntegers(random, 6, 3);
    Matrix b = scaled(Double.MIN_VALUE, product(a, x));
    assertResidual(x, Qr.of(scaled(Double.MIN_VALUE, a)).solve(b), 20, norm(x));
  }

  private static Matrix ones(int rows, int columns) {
    Matrix ones = Matrix.zeros(rows, columns);
    Arrays.fill(ones.array(), 1);
    return ones;
  }

  private static void scale(Matrix matrix, int exponent) {
    for (int i = 0; i < matrix.rows(); i++) {
      for (int j = 0; j < matrix.columns(); j++) {
        matrix.set(i, j, Math.scalb(matrix.get(i, j), exponent));
      }
    }
  }
}
