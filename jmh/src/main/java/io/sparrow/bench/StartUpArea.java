package io.sparrow.bench;

import io.sparrow.coding.WarmUp;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;

/** A JVM that has just started. One operation of a workload here is a whole process. */
final class StartUpArea implements Area {
  @Override
  public void declare(Catalogue catalogue) {
    catalogue.workload("start-first-requests", () -> () -> launch("requests"));
    catalogue.workload("start-warm-up", () -> () -> launch("warm-up"));
    catalogue.gate("start-first-requests", "start-warm-up");
    catalogue.job("warm-up", exchange -> new double[] {Meter.seconds(StartUpArea::warmUpAll)});
  }

  private static void warmUpAll() {
    if (!WarmUp.run(Duration.ofMinutes(5))) {
      throw new IllegalStateException("the warm-up did not finish");
    }
  }

  private static void launch(String scene) {
    ProcessBuilder service =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "-cp",
                System.getProperty("java.class.path"),
                FreshService.class.getName(),
                scene)
            .redirectErrorStream(true)
            .redirectOutput(Redirect.DISCARD);
    try {
      if (service.start().onExit().join().exitValue() != 0) {
        throw new IllegalStateException(String.join(" ", service.command()) + " failed");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
