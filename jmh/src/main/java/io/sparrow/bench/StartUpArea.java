package io.sparrow.bench;

import static io.sparrow.bench.Meter.seconds;

import io.sparrow.coding.WarmUp;
import java.time.Duration;

/** A JVM that has just started. */
final class StartUpArea implements Area {
  @Override
  public void declare(Catalogue catalogue) {

    catalogue.job("warm-up", exchange -> warmUp());
  }

  /** The time, the megabytes of garbage, and 1 if it finished. */
  private static double[] warmUp() {
    long bytes = Meter.allocatedBytes();
    boolean[] finished = new boolean[1];
    double time = seconds(() -> finished[0] = WarmUp.run(Duration.ofSeconds(60)));
    return new double[] {time, (Meter.allocatedBytes() - bytes) / 1e6, finished[0] ? 1 : 0};
  }
}
