package io.sparrow.coding;

import static io.sparrow.testing.Matrices.assertRefused;
import static io.sparrow.testing.Matrices.gaussian;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.linalg.Matrix;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LassoPathTest {
  private final Lasso.Builder whole = Lasso.builder(Dictionary.of(Matrix.identity(4))).lambda(0);
  private final double[] tied = {3, -3, 1, 0};

  private static double[] lambdas(LassoPath path) {
    return IntStream.range(0, path.knots()).mapToDouble(path::lambda).toArray();
  }

  @Test
  void tiedAtomsEnterAtOneKnot() {
    LassoPath path = LassoPath.of(whole.build()).trace(tied);
    assertArrayEquals(new double[] {3, 1, 0}, lambdas(path), 1e-10);
    assertArrayEquals(new double[4], path.codeAt(3));
    assertArrayEquals(new double[4], path.codeAt(Double.POSITIVE_INFINITY));
    assertArrayEquals(new double[] {2.5, -2.5, 0.5, 0}, path.codeAt(0.5), 1e-10);
    assertArrayEquals(new double[] {0}, lambdas(path.trace(new double[4])));
  }

  @Test
  void endsAtTheCodersOwnCode() {
    assertArrayEquals(
        new double[] {3, 2}, lambdas(LassoPath.of(whole.lambda(2).build()).trace(tied)));
    assertArrayEquals(new double[] {5}, lambdas(LassoPath.of(whole.lambda(5).build()).trace(tied)));
    LassoPath bounded = LassoPath.of(whole.maxL1(1).build()).trace(tied);
    assertArrayEquals(new double[] {3, 2.5}, lambdas(bounded), 1e-10);
    assertRefused("where the path ends", () -> bounded.codeAt(1));
    LassoPath capped = LassoPath.of(whole.lambda(0).maxIterations(2).build()).trace(tied);
    assertEquals(StopReason.ITERATION_CAP, capped.stopReason());
  }

  @Test
  void isOptimalAtAndBetweenItsKnotsOverAwkwardAtoms() {
    for (int seed = 0; seed < 240; seed++) {
      Random random = new Random(seed);
      int kind = seed % 6;
      int d = 2 + random.nextInt(12);
      Matrix atoms = LassoTest.awkwardAtoms(random, kind, 1 + random.nextInt(30), d);
      Matrix signal = kind == 0 ? LassoTest.signs(random, 1, d) : gaussian(random, 1, d);
      Lasso.Builder builder =
          Lasso.builder(Dictionary.of(atoms))
              .lambda(kind == 5 ? 1e-3 : 0)
              .nonNegative(random.nextInt(4) == 0)
              .ridge(random.nextInt(4) == 0 ? 0.1 : 0);
      if (random.nextInt(3) == 0) {
        builder.weights(random.ints(atoms.rows(), kind == 5 ? 1 : 0, 5).asDoubleStream().toArray());
      }
      Lasso lasso = builder.build();
      LassoPath path = LassoPath.of(lasso);
      if (random.nextInt(4) == 0) {
        signal.set(0, 1, Double.NaN);
        path.trace(signal.array(), 0, Mask.hidingNaN(signal));
      } else {
        path.trace(signal.array());
      }
      assertEquals(StopReason.CONVERGED, path.stopReason());
      assertEquals(lasso.lambda(), path.lambda(path.knots() - 1));
      for (int knot = 0; knot < path.knots(); knot++) {
        double above = knot == 0 ? 2 * path.lambda(0) + 1 : path.lambda(knot - 1);
        assertTrue(above > path.lambda(knot));
        for (double lambda : new double[] {path.lambda(knot), (above + path.lambda(knot)) / 2}) {
          new Optimality(lasso, signal.array(), path.codeAt(lambda), 1e-9).assertMinimum(lambda);
        }
      }
    }
  }

  @Test
  void aTinySignalGetsTheScaledPathOrAnError() {
    LassoPath path = LassoPath.of(whole.build());
    assertArrayEquals(
        new double[] {3e-289, 1e-289, 0},
        lambdas(path.trace(new double[] {3e-289, 0, -1e-289, 0})),
        1e-299);
    double[] subnormal = {3e-320, 0, -1e-320, 0};
    assertRefused("scale it", () -> path.trace(subnormal));
    assertRefused("scale it", () -> path.trace(subnormal, 0, Mask.allObserved(1, 4)));
  }

  @Test
  void refusesWhatHasNoPath() {
    LassoPath path = LassoPath.of(whole.build());
    assertThrows(IllegalStateException.class, () -> path.codeAt(1));
    assertRefused("length", () -> path.trace(new double[3]));
    assertRefused("column 1", () -> path.trace(new double[] {0, Double.NaN, 0, 0}));
    assertRefused("groups or the simplex", () -> LassoPath.of(whole.simplex().build()));
    assertRefused(
        "groups or the simplex", () -> LassoPath.of(whole.lambda(0).groups(0, 0, 1, 1).build()));
  }
}
