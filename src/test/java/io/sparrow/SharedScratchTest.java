package io.sparrow;

import static io.sparrow.testing.Matrices.gaussian;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.anomaly.Assessment;
import io.sparrow.anomaly.Detector;
import io.sparrow.classify.Classifier;
import io.sparrow.classify.FeatureMap;
import io.sparrow.classify.ImageShape;
import io.sparrow.classify.Labels;
import io.sparrow.classify.NearestNeighbour;
import io.sparrow.classify.PatchFeatures;
import io.sparrow.coding.BatchCoder;
import io.sparrow.coding.Codes;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.JointCoder;
import io.sparrow.coding.Lasso;
import io.sparrow.coding.LassoPath;
import io.sparrow.coding.Model;
import io.sparrow.coding.Preparation;
import io.sparrow.coding.Workspace;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.series.SeriesLasso;
import io.sparrow.series.SeriesModel;
import io.sparrow.series.StreamCoder;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Two threads in one workspace by mistake: one is refused, and neither gets a wrong result. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SharedScratchTest {
  private static final int ROWS = 8;

  private final Random random = new Random(5);
  private final Matrix signals = gaussian(random, ROWS, 36);
  private final Lasso lasso =
      Lasso.builder(Dictionary.of(gaussian(random, 10, 36))).lambda(2).build();

  @Test
  void aClassifiersWorkspace() throws Exception {
    int[] rows = IntStream.range(0, ROWS).toArray();
    Classifier classifier = NearestNeighbour.create().fit(signals, Labels.of(rows));
    Classifier.Workspace shared = classifier.newWorkspace();
    collide(
        "workspace",
        row ->
            assertEquals(row, classifier.predict(signals.array(), signals.rowStart(row), shared)));
    collide(
        "workspace",
        row -> {
          int[] answers = new int[ROWS - row];
          classifier.predictInto(signals.rowRange(row, ROWS), shared, answers);
          assertArrayEquals(IntStream.range(row, ROWS).toArray(), answers);
        });
  }

  @Test
  void aFeatureMapsWorkspace() throws Exception {
    FeatureMap map =
        PatchFeatures.builder(ImageShape.of(6, 6))
            .patchSize(3)
            .atoms(4)
            .grids(1)
            .samples(64)
            .build()
            .fit(signals);
    Matrix expected = map.apply(signals);
    FeatureMap.Workspace shared = map.newWorkspace();
    collide(
        "workspace",
        row -> {
          double[] features = new double[map.featureCount()];
          map.applyInto(signals.row(row), 0, shared, features, 0);
          assertArrayEquals(expected.row(row), features);
        });
  }

  @Test
  void aJointCodersWorkspace() throws Exception {
    JointCoder coder = JointCoder.builder(lasso.dictionary()).lambda(2).maxIterations(5).build();
    Matrix expected = coder.encode(signals).toDense();
    Workspace shared = coder.newWorkspace(ROWS);
    collide(
        "workspace",
        row -> {
          Codes codes = coder.newCodes(ROWS);
          coder.encodeInto(signals, shared, codes);
          assertArrayEquals(expected.array(), codes.toDense().array());
        });
  }

  @Test
  void aBatchCoder() throws Exception {
    Matrix expected = lasso.encode(signals).toDense();
    BatchCoder shared = BatchCoder.of(lasso, Parallelism.sequential());
    collide(
        "batch coder",
        row -> {
          Codes codes = lasso.newCodes(ROWS);
          shared.encodeInto(signals, codes);
          assertArrayEquals(expected.array(), codes.toDense().array());
        });
  }

  @Test
  void anAssessment() throws Exception {
    Detector detector = Detector.calibrate(Model.of(Preparation.none(), lasso), signals, 0.5);
    Assessment shared = detector.newAssessment();
    collide("assessment", row -> detector.assessInto(signals.row(row), 0, shared));
    assertEquals(detector.assess(signals.row(0)).score(), shared.score());
  }

  @Test
  void aLassoPath() throws Exception {
    LassoPath shared = LassoPath.of(lasso);
    collide("path", row -> shared.trace(signals.row(row)));
    assertArrayEquals(LassoPath.of(lasso).trace(signals.row(0)).codeAt(2), shared.codeAt(2));
  }

  @Test
  void aStreamTellsAnotherThreadFromItsOwnListener() {
    SeriesLasso coder =
        SeriesLasso.builder(SeriesModel.of(Matrix.wrap(new double[] {0.6, 0.8}, 1, 2), 1))
            .lambda(0.1)
            .build();
    AtomicReference<StreamCoder> stream = new AtomicReference<>();
    AtomicInteger events = new AtomicInteger();
    Runnable intrusion = () -> stream.get().accept(new double[1], 0, 1);
    stream.set(
        StreamCoder.start(
            coder,
            (time, atom, value) -> {
              events.incrementAndGet();
              assertThrows(IllegalStateException.class, intrusion::run);
              Exception failure =
                  assertThrows(
                      CompletionException.class,
                      CompletableFuture.runAsync(intrusion, task -> new Thread(task).start())
                          ::join);
              assertInstanceOf(ConcurrentModificationException.class, failure.getCause());
            }));
    double[] samples = new double[1000];
    samples[10] = 3;
    samples[11] = 4;
    stream.get().accept(samples, 0, samples.length);
    assertTrue(events.get() > 0);
    assertEquals(samples.length, stream.get().time());
    stream.get().finish();
  }

  /** Calls from two threads until some calls have been refused, then once more for row 0. */
  private static void collide(String name, IntConsumer call) throws Exception {
    AtomicInteger refusals = new AtomicInteger();
    AtomicBoolean over = new AtomicBoolean();
    Callable<Void> work =
        () -> {
          try {
            for (int row = 0; !over.get() && refusals.get() < 20; row = (row + 1) % ROWS) {
              try {
                call.accept(row);
              } catch (ConcurrentModificationException refusal) {
                assertTrue(refusal.getMessage().startsWith("the " + name + " is in use"));
                refusals.incrementAndGet();
              }
            }
            return null;
          } finally {
            over.set(true);
          }
        };
    ExecutorService two = Executors.newFixedThreadPool(2);
    try {
      for (Future<Void> done : two.invokeAll(List.of(work, work))) {
        done.get();
      }
    } finally {
      over.set(true);
      two.shutdown();
    }
    call.accept(0);
  }
}
