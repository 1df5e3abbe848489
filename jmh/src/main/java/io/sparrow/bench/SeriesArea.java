package io.sparrow.bench;

import io.sparrow.linalg.Matrix;
import io.sparrow.series.Events;
import io.sparrow.series.SeriesLasso;
import io.sparrow.series.SeriesLearner;
import io.sparrow.series.SeriesModel;
import io.sparrow.series.StreamCoder;
import java.io.IOException;
import java.util.Arrays;

/** Shift-invariant coding, offline and live. */
final class SeriesArea implements Area {
  private static final int SAMPLES = 8192;

  /** A tenth of a second of the ECG. */
  private static final int BLOCK_SAMPLES = 36;

  @Override
  public void declare(Catalogue catalogue) {
    catalogue.workload("series-lasso", () -> Synthetic.offline());
    catalogue.workload("series-stream", () -> Synthetic.live());
    catalogue.gate("series-lasso", "series-stream");
    catalogue.job("series-learn", exchange -> Ecg.learn(exchange));
    catalogue.job("series-lasso", exchange -> Ecg.offline(exchange));
    catalogue.job("series-stream", exchange -> Ecg.live(exchange));
  }

  /** Noise over Gaussian atoms, which needs no data set. */
  private static final class Synthetic {
    private static SeriesLasso lasso() {
      return SeriesLasso.builder(SeriesModel.of(Inputs.unitRows(8, 256), 2)).lambda(2.8).build();
    }

    static Runnable offline() {
      SeriesLasso lasso = lasso();
      Matrix series = Inputs.gaussian(SAMPLES, 2);
      return () -> lasso.encode(series);
    }

    static Runnable live() {
      StreamCoder stream = StreamCoder.start(lasso(), (time, atom, value) -> {});
      double[] samples = Inputs.gaussian(SAMPLES, 2).array();
      return () -> stream.accept(samples, 0, samples.length);
    }
  }

  /** The jobs of the comparison, whose times include building the coder's tables. */
  private static final class Ecg {
    static double[] learn(Exchange exchange) throws IOException {
      Matrix series = exchange.read("series");
      long start = System.nanoTime();
      SeriesModel model =
          SeriesLearner.builder().atoms(8).length(128).iterations(20).build().fit(series).model();
      double seconds = (System.nanoTime() - start) / 1e9;
      exchange.write("atoms", model.atoms());
      return new double[] {seconds};
    }

    static double[] offline(Exchange exchange) throws IOException {
      Matrix series = exchange.read("series"), atoms = exchange.read("atoms");
      double lambda = exchange.read("weight").get(0, 0);
      long start = System.nanoTime();
      Events events = lasso(atoms, lambda).encode(series).events();
      double seconds = (System.nanoTime() - start) / 1e9;
      write(events, exchange);
      return new double[] {seconds};
    }

    /** The whole time, and the 99th percentile of a block's. */
    static double[] live(Exchange exchange) throws IOException {
      Matrix series = exchange.read("series"), atoms = exchange.read("atoms");
      double lambda = exchange.read("weight").get(0, 0);
      double[] samples = series.array();
      int length = BLOCK_SAMPLES * series.columns();
      long[] blocks = new long[(samples.length + length - 1) / length];
      Events.Collector events = new Events.Collector();
      long start = System.nanoTime();
      StreamCoder stream = StreamCoder.start(lasso(atoms, lambda), events);
      for (int i = 0; i < blocks.length; i++) {
        long before = System.nanoTime();
        stream.accept(samples, i * length, Math.min(length, samples.length - i * length));
        blocks[i] = System.nanoTime() - before;
      }
      stream.finish();
      double seconds = (System.nanoTime() - start) / 1e9;
      write(events.toEvents(), exchange);
      Arrays.sort(blocks);
      return new double[] {seconds, blocks[blocks.length * 99 / 100] / 1e9};
    }

    private static SeriesLasso lasso(Matrix atoms, double lambda) {
      return SeriesLasso.builder(SeriesModel.of(atoms, 2)).lambda(lambda).build();
    }

    private static void write(Events events, Exchange exchange) throws IOException {
      Matrix rows = Matrix.zeros(events.size(), 3);
      for (int i = 0; i < events.size(); i++) {
        rows.set(i, 0, events.time(i));
        rows.set(i, 1, events.atom(i));
        rows.set(i, 2, events.value(i));
      }
      exchange.write("events", rows);
    }
  }
}
