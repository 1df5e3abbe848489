package io.sparrow.classify;

import static io.sparrow.testing.Matrices.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.classify.Svm.Kernel;
import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.Matrix;
import io.sparrow.testing.Reference;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("backend")
class SvmTest {
  private static final Matrix LINE = Matrix.wrap(new double[] {0, 2, 5}, 3, 1);

  @Test
  void agreesWithScikitLearnForEachKernel() {
    assertAgrees("linear", Svm.builder().kernel(Kernel.LINEAR).c(1));
    assertAgrees("rbf", Svm.builder().gamma(0.001));
    assertAgrees("poly", Svm.builder().kernel(Kernel.POLYNOMIAL).c(1).gamma(0.001));
  }

  private static void assertAgrees(String answers, Svm.Builder settings) {
    Labels labels = Labels.of(Reference.ints("svm", "train_labels"));
    Classifier svm = settings.build().fit(Reference.matrix("svm", "train"), labels);
    Labels expected = Labels.of(Reference.ints("svm", answers));
    double agreement = svm.predict(Reference.matrix("svm", "test")).accuracy(expected);
    assertTrue(svm.converged() && agreement >= 0.99, answers + " " + agreement);
  }

  @Test
  void theWidestMarginOnALineIsHalfwayBetweenTheClosestSignals() throws IOException {
    Classifier svm =
        Svm.builder().kernel(Kernel.LINEAR).build().fit(LINE, Labels.of("a", "b", "b"));
    Archive saved = Archive.read(new ByteArrayInputStream(Samples.bytes(svm)));
    assertArrayEquals(new double[] {0, 2}, saved.matrix("support_vectors").array());
    assertArrayEquals(new double[] {0.5, -0.5}, saved.matrix("weights").array());
    assertArrayEquals(new double[] {1}, saved.doubles("biases"));
    assertEquals("a", svm.predict(new double[] {0.99}));
    assertEquals("b", svm.predict(new double[] {1.01}));
  }

  @Test
  void theSizeOfTheCacheChangesNoBit() {
    Samples samples = Samples.clouds(1, 600, 5, 3, 1.5);
    assertArrayEquals(
        Samples.bytes(samples.fit(Svm.builder().build())),
        Samples.bytes(samples.fit(Svm.builder().cacheBytes(0).build())));
  }

  @Test
  void theCapOnWorkIsReported() throws IOException {
    Classifier svm = Samples.clouds(1, 90, 5, 3, 2).fit(Svm.builder().iterations(2).build());
    assertFalse(svm.converged());
    assertEquals("3", svm.describe().get("capped-pairs"));
    assertFalse(Classifier.load(new ByteArrayInputStream(Samples.bytes(svm))).converged());
  }

  @Test
  void anInterruptStopsEveryThreadOfAFitThatWouldTakeHours() {
    Samples samples = Samples.clouds(1, 3000, 5, 3, 9);
    Svm slow = Svm.builder().kernel(Kernel.LINEAR).c(1e9).iterations(Integer.MAX_VALUE).build();
    assertTimeoutPreemptively(
        Duration.ofSeconds(30),
        () -> {
          CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS, Runnable::run)
              .execute(Thread.currentThread()::interrupt);
          assertThrows(
              CancellationException.class,
              () -> slow.fit(samples.signals(), samples.labels(), Samples.THREADS));
        });
  }

  @Test
  void theDefaultGammaIsOneOverFeaturesTimesVariance() {
    Matrix signals = Matrix.ofRows(new double[] {1, 1}, new double[] {5, 5});
    Labels labels = Labels.of(0, 1);
    assertEquals("0.125", Svm.builder().build().fit(signals, labels).describe().get("gamma"));
    Svm doubled = Svm.builder().relativeGamma(2).build();
    assertEquals("0.25", doubled.fit(signals, labels).describe().get("gamma"));
  }

  @Test
  void equalSignalsOfDifferentClassesGoToTheMajority() {
    for (Kernel kernel : Kernel.values()) {
      Classifier svm =
          Svm.builder().kernel(kernel).build().fit(Matrix.zeros(3, 2), Labels.of(7, 9, 9));
      assertTrue(svm.converged());
      assertEquals("9", svm.predict(new double[2]));
    }
  }

  @Test
  void aKernelThatOverflowsIsRefused() {
    Svm steep = Svm.builder().kernel(Kernel.POLYNOMIAL).degree(20).gamma(1).build();
    Classifier svm = steep.fit(LINE, Labels.of(0, 1, 1));
    assertRefused("overflows", () -> svm.predict(new double[] {1e100}));
    Matrix large = Matrix.wrap(new double[] {1, 1e20}, 2, 1);
    assertRefused("row 1", () -> steep.fit(large, Labels.of(0, 1)));
  }

  @Test
  void signalsFarFromTheOriginAreSeparatedOrRefused() {
    Labels labels = Labels.of(0, 1, 0, 1);
    Matrix far = Matrix.wrap(new double[] {1e5, 1e5 + 1, 1e5 + 2, 1e5 + 3}, 4, 1);
    assertEquals(1, Svm.builder().build().fit(far, labels).predict(far).accuracy(labels));
    Matrix tooFar = Matrix.wrap(new double[] {1e9, 1e9 + 1, 1e9 + 2, 1e9 + 3}, 4, 1);
    assertRefused("standardise", () -> Svm.builder().build().fit(tooFar, labels));
  }

  @Test
  void badSettingsAreRefused() {
    assertRefused("c is 0.0", () -> Svm.builder().c(0));
    assertRefused("gamma is NaN", () -> Svm.builder().gamma(Double.NaN));
    assertRefused("degree is 0", () -> Svm.builder().degree(0));
    Labels ids = Labels.of(IntStream.range(0, 5000).toArray());
    assertRefused("classes is 5000", () -> Svm.builder().build().fit(Matrix.zeros(5000, 1), ids));
  }
}
