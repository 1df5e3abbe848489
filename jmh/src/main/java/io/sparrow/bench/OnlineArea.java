package io.sparrow.bench;

import static io.sparrow.bench.Coding.batch;
import static io.sparrow.bench.Inputs.unitRows;
import static io.sparrow.bench.Meter.seconds;

import io.sparrow.learning.Online;
import io.sparrow.learning.OnlineState;
import io.sparrow.linalg.Matrix;
import java.io.IOException;

/** Online learning. */
final class OnlineArea implements Area {
  private static final double LAMBDA = 0.15;
  private static final int BATCH_SIZE = 512;

  @Override
  public void declare(Catalogue catalogue) {

    catalogue.workload("online-batch", () -> oneBatch());
    catalogue.job("online-singles", exchange -> singlesAgainstBatches());
    catalogue.job("online", exchange -> learn(exchange));
  }

  private static Runnable oneBatch() {
    Matrix signals = unitRows(BATCH_SIZE, 64);
    OnlineState state = newState();
    return () -> state.update(signals);
  }

  /** The time of ten batches' signals one at a time, and in their batches. */
  private static double[] singlesAgainstBatches() {
    Matrix signals = unitRows(10 * BATCH_SIZE, 64);
    return Turns.medianPair(
        () -> {
          OnlineState state = newState();
          for (int row = 0; row < signals.rows(); row++) {
            state.update(signals.rowRange(row, row + 1));
          }
        },
        () -> {
          OnlineState state = newState();
          for (int row = 0; row < signals.rows(); row += BATCH_SIZE) {
            state.update(signals.rowRange(row, row + BATCH_SIZE));
          }
        },
        5);
  }

  private static OnlineState newState() {
    return Online.builder().atoms(256).lambda(LAMBDA).build().newState();
  }

  /** The time so far after each batch. Leaves the atoms after each, for the comparison to judge. */
  private static double[] learn(Exchange exchange) throws IOException {
    Matrix signals = exchange.read("signals");
    OnlineState state = newState();
    double[] times = new double[signals.rows() / BATCH_SIZE];
    Matrix history = Matrix.zeros(256 * times.length, signals.columns());
    double time = 0;
    for (int batch = 0; batch < times.length; batch++) {
      Matrix next = signals.rowRange(batch * BATCH_SIZE, (batch + 1) * BATCH_SIZE);
      time += seconds(() -> state.update(next));
      times[batch] = time;
      state.model().dictionary().atoms().copyInto(history.rowRange(256 * batch, 256 * (batch + 1)));
    }
    exchange.write("history", history);
    return times;
  }
}
