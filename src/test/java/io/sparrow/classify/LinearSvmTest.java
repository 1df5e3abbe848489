package io.sparrow.classify;

import static io.sparrow.testing.Matrices.assertClose;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.Matrix;
import io.sparrow.testing.Matrices;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LinearSvmTest {
  private static LinearSvm exact(double c) {
    return LinearSvm.builder().c(c).tolerance(1e-5).build();
  }

  @Test
  void twoPointsGiveTheClosedForm() {
    // Scaled, they lie at ∓1, and ½w² + 2C(1 − w)² is least at w = 4C / (1 + 4C).
    Classifier classifier = exact(1).fit(Matrix.wrap(new double[] {10, 14}, 2, 1), Labels.of(0, 1));
    assertClose(
        Matrix.wrap(new double[] {-0.4, 0.4}, 2, 1), Samples.saved(classifier, "weights"), 1e-4);
    assertEquals("0", classifier.predict(new double[] {11.99}));
    assertEquals("1", classifier.predict(new double[] {12.01}));
  }

  @Test
  void theGradientOfThePrimalProblemVanishes() throws IOException {
    Random random = new Random(1);
    for (int trial = 0; trial < 8; trial++) {
      int count = 30 + random.nextInt(200);
      int length = 1 + random.nextInt(40);
      int classes = 2 + random.nextInt(12);
      double c = Math.pow(10, random.nextDouble(-1, 1));
      Samples samples = Samples.clouds(trial, count, length, classes, 1);
      Classifier classifier = samples.fit(exact(c));
      assertTrue(classifier.converged());
      Archive file = Archive.read(new ByteArrayInputStream(Samples.bytes(classifier)));
      for (int number = 0; number < classes; number++) {
        double[] weights = file.matrix("weights").row(number);
        assertStationary(samples, number, c, weights, file.doubles("biases")[number]);
      }
    }
  }

  private static void assertStationary(
      Samples samples, int number, double c, double[] weights, double bias) {
    int count = samples.signals().rows();
    Matrix ones = Matrix.zeros(count, 1);
    Arrays.fill(ones.array(), 1);
    Matrix mean =
        Matrices.scaled(1.0 / count, Matrices.product(ones.transpose(), samples.signals()));
    Matrix centred = Matrices.difference(samples.signals(), Matrices.product(ones, mean));
    double spread = Matrices.norm(centred) / Math.sqrt(count);
    Matrix column = Matrix.wrap(weights, weights.length, 1);
    double[] scores = Matrices.product(samples.signals(), column).array();
    double[] pulls = new double[count];
    for (int row = 0; row < count; row++) {
      int sign = samples.labels().classOf(row) == number ? 1 : -1;
      pulls[row] = 2 * c * sign * Math.max(0, 1 - sign * (scores[row] + bias));
    }
    Matrix pulled = Matrices.product(Matrix.ofRows(pulls), centred);
    for (int j = 0; j < weights.length; j++) {
      assertEquals(weights[j] * spread, pulled.get(0, j) / spread, 5e-3);
    }
    assertEquals(bias + Matrices.product(mean, column).get(0, 0), Arrays.stream(pulls).sum(), 5e-3);
  }

  @Test
  void neitherAnOffsetNorAScaleCostsDigits() {
    Samples samples = Samples.clouds(1, 90, 5, 3, 1);
    Matrix expected = Samples.saved(samples.fit(exact(1)), "weights");
    for (double scale : new double[] {1e-120, 1, 1e120}) {
      Matrix moved = samples.signals().copy();
      Arrays.setAll(moved.array(), i -> scale * (moved.array()[i] + 1e9));
      Matrix weights = Samples.saved(exact(1).fit(moved, samples.labels()), "weights");
      assertClose(expected, Matrices.scaled(scale, weights), 1e-3);
    }
  }

  @Test
  void aHundredTimesTheSignalsNeedAboutAsManyPasses() {
    Samples few = Samples.clouds(1, 200, 10, 3, 2);
    int passes = 1;
    while (!few.fit(LinearSvm.builder().iterations(passes).build()).converged()) {
      passes++;
    }
    LinearSvm twice = LinearSvm.builder().iterations(2 * passes).build();
    assertTrue(Samples.clouds(1, 20_000, 10, 3, 2).fit(twice).converged(), passes + " for a few");
  }

  @Test
  void theCapIsReportedAndEqualSignalsGiveTheCommonestClass() {
    assertFalse(
        Samples.clouds(1, 90, 5, 3, 2).fit(LinearSvm.builder().iterations(1).build()).converged());
    Classifier classifier = exact(1).fit(Matrix.zeros(3, 2), Labels.of("a", "b", "b"));
    assertEquals("b", classifier.predict(new double[] {5, 5}));
  }
}
