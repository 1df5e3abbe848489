package io.sparrow.series;

import static io.sparrow.testing.Matrices.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.linalg.Matrix;
import io.sparrow.testing.Matrices;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SeriesModelTest {
  private final SeriesModel ramp = SeriesModel.of(Matrix.ofRows(new double[] {1, 2, 3}), 1);

  @Test
  void decodingAddsTheAtomsAndCutsThoseThatOverhang() {
    Events events = Events.of(new long[] {4, 0, 1}, new int[3], new double[] {100, 1, 10});
    Matrix stretch = Matrix.ofRows(new double[] {9}, new double[] {9});
    ramp.decodeInto(events, 2, stretch);

    assertArrayEquals(new double[] {1, 12, 23, 30, 100, 200}, ramp.decode(events, 6).array());
    assertArrayEquals(new double[] {23, 30}, stretch.array());
    Events foreign = Events.of(new long[1], new int[] {1}, new double[] {1});
    assertRefused("atom of an event is 1", () -> ramp.decode(foreign, 5));
    assertRefused(
        "time of an event is -1", () -> Events.of(new long[] {-1}, new int[1], new double[1]));
  }

  @Test
  void theMovingMeanIsCentredAndSkipsWhatIsMissing() {
    for (int width : new int[] {2, 3, 8, 31, 500}) {
      Matrix series = Matrices.gaussian(new Random(width), 200, 1);
      series.set(40, 0, Double.NaN);
      Matrix prepared = ramp.withMovingMean(width).prepare(series);
      for (int time = 0; time < 200; time++) {
        double mean =
            IntStream.rangeClosed(time - width / 2, time + (width - 1) / 2)
                .filter(other -> other >= 0 && other < 200 && other != 40)
                .mapToDouble(other -> series.get(other, 0))
                .average()
                .orElseThrow();
        assertEquals(series.get(time, 0) - mean, prepared.get(time, 0), 1e-12);
      }
    }
  }

  @Test
  void aSpikeLeavesNoTraceInLaterMeans() {
    Matrix series = Matrices.gaussian(new Random(1), 100, 1), spiked = series.copy();
    spiked.set(3, 0, 1e30);
    SeriesModel model = ramp.withMovingMean(10);
    Matrices.assertClose(
        model.prepare(series).rowRange(20, 100), model.prepare(spiked).rowRange(20, 100), 1e-12);
  }

  @Test
  void aSavedModelCodesAsBeforeAndACutOneIsRefused() throws IOException {
    Matrix series = PlantedSeries.of(1, 2, 8, 2, 500, 20, 20).series();
    SeriesLearner.Builder learner = SeriesLearner.builder().atoms(2).length(8).iterations(2);
    learner.movingMean(31).standardise(true).nonNegative(true);
    SeriesModel model = learner.build().fit(series).model().withHeadings(List.of("a", "é"));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    model.save(out);

    SeriesModel loaded = SeriesModel.load(new ByteArrayInputStream(out.toByteArray()));

    SeriesChecks.assertSameEvents(
        model.coder().encode(series).events(), loaded.coder().encode(series).events());
    assertEquals(model.headings(), loaded.headings());
    InputStream cut = new ByteArrayInputStream(out.toByteArray(), 0, out.size() / 2);
    assertThrows(IOException.class, () -> SeriesModel.load(cut));
  }

  /** The state was saved after 200 samples of this series. */
  @Test
  void theFilesOfVersionOneStillOpen() throws IOException {
    SeriesModel model = SeriesModel.load(frozen("convolutional.npz"));
    assertEquals("2 atoms of 8 samples x 2 channels", model.toString());
    assertEquals(List.of("x", "y"), model.headings());
    assertEquals(31, model.movingMean());
    assertTrue(model.isNonNegative());

    double[] series = PlantedSeries.of(1, 2, 8, 2, 500, 20, 20).series().array();
    Events.Collector resumed = new Events.Collector(), unbroken = new Events.Collector();
    StreamCoder stream = StreamCoder.resume(model.coder(), frozen("series-stream.npz"), resumed);
    assertEquals(200, stream.time());
    stream.accept(series, 400, 600);
    StreamCoder.start(model.coder(), unbroken).accept(series, 0, 1000);

    Events expected = unbroken.toEvents(), actual = resumed.toEvents();
    assertTrue(actual.size() > 10 && actual.time(0) < 200);
    for (int i = 0, skipped = expected.size() - actual.size(); i < actual.size(); i++) {
      assertEquals(expected.time(skipped + i), actual.time(i));
      assertEquals(expected.value(skipped + i), actual.value(i), 1e-3);
    }
  }

  private static InputStream frozen(String name) {
    return SeriesModelTest.class.getResourceAsStream("/version-1/" + name);
  }
}
