package io.sparrow.coding;

import static io.sparrow.testing.Matrices.assertRefused;
import static io.sparrow.testing.Matrices.gaussian;
import static io.sparrow.testing.Matrices.product;
import static io.sparrow.testing.Matrices.sum;
import static io.sparrow.testing.Matrices.unitRows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LambdaSearchTest {
  private final Random random = new Random(1);
  private final Matrix atoms = unitRows(random, 30, 40);
  private final Lasso lasso = Lasso.builder(Dictionary.of(atoms)).build();

  @Test
  void followsTheNoise() {
    Matrix codes = Matrix.zeros(10, 30);
    for (int i = 0; i < 30; i++) {
      codes.set(i % 10, random.nextInt(30), 3);
    }
    for (double sigma : new double[] {0.01, 0.2}) {
      Matrix signals = sum(1, product(codes, atoms), sigma, gaussian(random, 10, 40));
      LambdaSearch search = LambdaSearch.of(lasso, signals);
      // Theory puts it below σ·√(2·ln K), which is 2.6·σ.
      assertTrue(
          search.lambda() > sigma / 2 && search.lambda() < 2.6 * sigma, "" + search.lambda());
      assertEquals(search.lambda(), search.lambdas()[search.lambdas().length - 9]);
      assertEquals(0, search.capped());
    }
  }

  @Test
  void startsWhereTheFirstPenalisedAtomEnters() {
    Matrix signal = gaussian(random, 1, 40);
    double[] weights = random.ints(30, 0, 4).asDoubleStream().toArray();
    Lasso weighted = lasso.toBuilder().lambda(0).weights(weights).build();
    assertEquals(
        LassoPath.of(weighted).trace(signal.array()).lambda(0),
        LambdaSearch.of(weighted, signal).lambdas()[0],
        1e-10);
    assertEquals(0, LambdaSearch.of(lasso, Matrix.zeros(2, 40)).lambda());
  }

  @Test
  void countsCappedCodes() {
    Lasso hasty = lasso.toBuilder().groups(new int[30]).maxIterations(1).build();
    double[] lambdas = {0.1, 0.01};
    Matrix signals = gaussian(random, 3, 40);
    assertEquals(
        24, LambdaSearch.of(hasty, signals, 4, lambdas, Parallelism.sequential()).capped());
  }

  @Test
  void refusesWhatItCannotSearch() {
    Matrix signals = gaussian(random, 2, 40);
    Parallelism one = Parallelism.sequential();
    assertRefused("folds is 1", () -> LambdaSearch.of(lasso, signals, 1, one));
    assertRefused("folds is 41", () -> LambdaSearch.of(lasso, signals, 41, one));
    assertRefused("lambda is -1", () -> LambdaSearch.of(lasso, signals, 2, new double[] {-1}, one));
    assertRefused("number of signals", () -> LambdaSearch.of(lasso, Matrix.zeros(0, 40)));
    assertRefused(
        "in place of lambda", () -> LambdaSearch.of(lasso.toBuilder().maxL1(1).build(), signals));
    signals.set(1, 7, Double.NaN);
    assertRefused("row 1, column 7", () -> LambdaSearch.of(lasso, signals));
  }
}
