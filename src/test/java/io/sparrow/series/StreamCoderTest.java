package io.sparrow.series;

import static io.sparrow.series.SeriesChecks.assertSameEvents;
import static io.sparrow.testing.Matrices.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.Matrix;
import io.sparrow.testing.Allocation;
import io.sparrow.testing.Matrices;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StreamCoderTest {
  private static final SeriesListener DEAF = (time, atom, value) -> {};

  private final PlantedSeries planted = PlantedSeries.of(1, 3, 20, 2, 3000, 15, 20);
  private final double[] samples = planted.series().array();
  private final SeriesModel model = planted.model().withMovingMean(60);
  private final SeriesLasso lasso = SeriesLasso.builder(model).lambda(0.1).missing(true).build();

  private static Events whole(SeriesLasso lasso, double[] samples) {
    Events.Collector events = new Events.Collector();
    StreamCoder stream = StreamCoder.start(lasso, events);
    stream.accept(samples, 0, samples.length);
    stream.finish();
    return events.toEvents();
  }

  private static InputStream stateOf(StreamCoder stream) throws IOException {
    ByteArrayOutputStream state = new ByteArrayOutputStream();
    stream.save(state);
    return new ByteArrayInputStream(state.toByteArray());
  }

  @Test
  void theDefaultDelayCostsUnderATenthOfAPercent() {
    SeriesModel smooth = SeriesChecks.smoothAtoms(new Random(1), 3, 20, 2);
    for (SeriesModel each : new SeriesModel[] {model, smooth}) {
      SeriesLasso coder = SeriesLasso.builder(each).lambda(0.1).build();
      double offline = coder.encode(planted.series()).report().objective();
      double live = SeriesChecks.objective(each, planted.series(), whole(coder, samples), 0.1);
      assertEquals(offline, live, 1e-3 * offline);
    }
  }

  @Test
  void aStreamOfManyChannelsKeepsUpWithManyEventsInEachSample() {
    Random random = new Random(3);
    SeriesModel wide = SeriesModel.of(Matrices.gaussian(random, 64, 32), 32);
    Matrix series = Matrices.gaussian(random, 40, 32);
    SeriesLasso coder = SeriesLasso.builder(wide).lambda(1).build();

    double live = SeriesChecks.objective(wide, series, whole(coder, series.array()), 1);

    double offline = coder.encode(series).report().objective();
    assertEquals(offline, live, 1e-3 * offline);
  }

  @Test
  void anAtomOfOneSampleShrinksEachSampleAtTheLeastDelay() {
    SeriesModel one = SeriesModel.of(Matrix.identity(1), 1);
    double[] ramp = new double[300];
    Arrays.setAll(ramp, time -> time + 1);

    Events events = whole(SeriesLasso.builder(one).lambda(0.5).delay(1).build(), ramp);

    assertEquals(ramp.length, events.size());
    for (int time = 0; time < ramp.length; time++) {
      assertEquals(time + 0.5, events.value(time), 1e-12);
    }
  }

  @Test
  void blocksAndTheirPrecisionChangeNothing() {
    float[] floats = new float[samples.length];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) samples[i];
      samples[i] = floats[i];
    }
    Random random = new Random(2);
    Events.Collector events = new Events.Collector();
    StreamCoder stream = StreamCoder.start(lasso, events);
    for (int at = 0, length; at < samples.length; at += length) {
      length = Math.min(2 * random.nextInt(random.nextBoolean() ? 3 : 200), samples.length - at);
      if (random.nextBoolean()) {
        stream.accept(floats, at, length);
      } else {
        stream.accept(samples, at, length);
      }
    }
    stream.finish();
    assertSameEvents(whole(lasso, samples), events.toEvents());
  }

  @Test
  void eventsAndResidualsComeWithinEveryDelay() {
    for (int delay : new int[] {49, 50, 63, 100, 777}) {
      SeriesLasso coder = SeriesLasso.builder(model).lambda(0.1).delay(delay).build();
      long[] taken = {0}, longest = {0};
      Events.Collector events = new Events.Collector();
      Matrix residuals = Matrix.zeros(3000, 2);
      SeriesListener listener =
          new SeriesListener() {
            @Override
            public void onEvent(long time, int atom, double value) {
              events.onEvent(time, atom, value);
            }

            @Override
            public void onResidual(long time, double[] residual) {
              longest[0] = Math.max(longest[0], taken[0] - time);
              System.arraycopy(residual, 0, residuals.array(), 2 * (int) time, 2);
            }
          };
      StreamCoder stream = StreamCoder.start(coder, listener);
      while (taken[0] < 3000) {
        stream.accept(samples, 2 * (int) taken[0]++, 2);
      }
      stream.finish();
      assertEquals(delay, longest[0]);
      Matrices.assertClose(model.residual(planted.series(), events.toEvents()), residuals, 1e-12);
      assertTrue(Matrices.norm(residuals) < Matrices.norm(planted.series()));
    }
  }

  @Test
  void aResumedStreamGivesTheSameBitsWhereverItWasSaved() throws IOException {
    Random random = new Random(3);
    for (int i = 0; i < 200; i++) {
      samples[random.nextInt(samples.length)] = Double.NaN;
    }
    Events.Collector events = new Events.Collector();
    StreamCoder stream = StreamCoder.start(lasso, events);
    for (int at = 0, length; at < samples.length; at += length) {
      stream = StreamCoder.resume(lasso, stateOf(stream), events);
      assertEquals(at / 2, stream.time());
      length = Math.min(2 * random.nextInt(at < 300 ? 20 : 200), samples.length - at);
      stream.accept(samples, at, length);
    }
    stream.finish();
    assertSameEvents(whole(lasso, samples), events.toEvents());
  }

  @Test
  void timePassesTheRangeOfAnIntAndOfADouble() throws IOException {
    StreamCoder early = StreamCoder.start(lasso, DEAF);
    early.accept(samples, 0, 1000);
    Archive state = Archive.read(stateOf(early));
    long leap = 64L * 60 << 48;
    state.put("time", state.longInteger("time") + leap);
    state.put("first_open_time", state.longInteger("first_open_time") + leap);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    state.writeTo(bytes);

    Events.Collector shifted = new Events.Collector(), plain = new Events.Collector();
    SeriesListener back = (time, atom, value) -> shifted.onEvent(time - leap, atom, value);
    StreamCoder late =
        StreamCoder.resume(lasso, new ByteArrayInputStream(bytes.toByteArray()), back);
    late.accept(samples, 1000, 3000);
    StreamCoder.resume(lasso, stateOf(early), plain).accept(samples, 1000, 3000);

    assertTrue(plain.toEvents().size() > 50);
    assertSameEvents(plain.toEvents(), shifted.toEvents());
  }

  @Test
  void aRefusedBlockLeavesTheStreamUsable() {
    SeriesLasso strict = SeriesLasso.builder(model).lambda(0.1).build();
    Events.Collector events = new Events.Collector();
    StreamCoder stream = StreamCoder.start(strict, events);
    stream.accept(samples, 0, 1000);
    double[] bad = Arrays.copyOf(samples, 800);
    bad[799] = Double.NaN;

    assertRefused("sample 899, channel 1 is NaN", () -> stream.accept(bad, 0, 800));
    assertRefused("is Infinity", () -> stream.accept(new float[] {0, 1 / 0f}, 0, 2));
    assertRefused("a multiple of the 2 channels", () -> stream.accept(bad, 0, 3));
    assertRefused("cannot hold", () -> stream.accept(bad, 798, 4));
    stream.accept(samples, 1000, samples.length - 1000);
    stream.finish();

    assertSameEvents(whole(strict, samples), events.toEvents());
    assertThrows(IllegalStateException.class, () -> stream.accept(samples, 0, 2));
  }

  @Test
  void misuseIsNamed() throws IOException {
    assertRefused("lambda is needed", () -> StreamCoder.start(model.coder(), DEAF));
    StreamCoder stream = StreamCoder.start(lasso, DEAF);
    SeriesLasso otherModel = SeriesLasso.builder(planted.model()).lambda(0.1).missing(true).build();
    SeriesLasso otherLambda = SeriesLasso.builder(model).lambda(0.2).missing(true).build();
    for (SeriesLasso other : new SeriesLasso[] {otherModel, otherLambda}) {
      InputStream state = stateOf(stream);
      IOException refusal =
          assertThrows(IOException.class, () -> StreamCoder.resume(other, state, DEAF));
      assertTrue(
          refusal.getMessage().contains(other == otherModel ? "another model" : "another lambda"));
    }
    StreamCoder broken = StreamCoder.start(lasso, (time, atom, value) -> Math.floorDiv(1, 0));
    assertThrows(ArithmeticException.class, () -> broken.accept(samples, 0, 2000));
    assertThrows(IllegalStateException.class, () -> broken.accept(samples, 0, 2));
  }

  @Test
  void allocatesNothingOnceWarm() {
    samples[77] = Double.NaN;
    StreamCoder stream = StreamCoder.start(lasso, DEAF);
    float[] floats = new float[256];
    Allocation.assertNoneOnceWarm(
        () -> {
          stream.accept(samples, 0, samples.length);
          stream.accept(floats, 0, floats.length);
        });
  }
}
