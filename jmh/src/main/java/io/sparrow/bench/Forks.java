package io.sparrow.bench;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs short JMH forks against one Sparrow jar. */
final class Forks {
  private static final String OWN_CLASS_PATH = System.getProperty("java.class.path");
  private static final String SIMD = "--add-modules=jdk.incubator.vector";

  private final Path jar;

  Forks(Path jar) {
    this.jar = jar;
  }

  /** The backend and width that the jar gets here. */
  String backend() throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process info =
        new ProcessBuilder(java, SIMD, "-jar", jar.toString(), "info")
            .redirectErrorStream(true)
            .start();
    String output = new String(info.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (!output.contains("backend: ")) {
      throw new IOException(jar + " does not run as a Sparrow jar: " + output.strip());
    }
    return String.join(
        ", ", output.lines().filter(line -> line.matches("(backend|width|bits): .*")).toList());
  }

  /** Empty if the workload fails, as it does on a jar that lacks what it calls. */
  Optional<Sample> run(String work, String... properties) {
    // JMH gives its forks this JVM's class path.
    System.setProperty("java.class.path", OWN_CLASS_PATH + File.pathSeparator + jar);
    try {
      RunResult result =
          new Runner(
                  new OptionsBuilder()
                      .include("Benchmarks.time$")
                      .param("work", work)
                      .jvmArgsPrepend(SIMD)
                      .jvmArgsAppend(properties)
                      .warmupIterations(1)
                      .warmupTime(TimeValue.milliseconds(300))
                      .measurementIterations(5)
                      .measurementTime(TimeValue.milliseconds(200))
                      .addProfiler(GCProfiler.class)
                      .shouldFailOnError(true)
                      .verbosity(VerboseMode.SILENT)
                      .build())
              .runSingle();
      // Noise only ever adds time and bytes, so the least of the iterations is the steadiest
      // figure.
      double micros = result.getPrimaryResult().getStatistics().getMin();
      double bytes =
          result.getSecondaryResults().get("gc.alloc.rate.norm").getStatistics().getMin();
      return Optional.of(new Sample(micros, Math.max(0, bytes - harnessBytes(micros))));
    } catch (RunnerException failed) {
      return Optional.empty();
    }
  }

  /** JMH itself allocates up to about 10 KB in an iteration, which few operations do not dilute. */
  private static double harnessBytes(double micros) {
    return 10_000 * Math.min(1, micros / 200_000);
  }
}
