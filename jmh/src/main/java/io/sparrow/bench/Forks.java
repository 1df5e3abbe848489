package io.sparrow.bench;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs short JMH forks against one Sparrow jar. */
final class Forks {
  /** The benchmarks alone, without the jar that they were built against. */
  private static final String OWN_CLASS_PATH =
      System.getProperty("java.class.path").split(File.pathSeparator)[0];

  private static final String SIMD = "--add-modules=jdk.incubator.vector";

  /** The verifier loads the classes of all workloads, so a jar that lacks one would run none. */
  private static final String NO_VERIFIER = "-XX:-BytecodeVerificationRemote";

  private static final String UNLOCK = "-XX:+UnlockDiagnosticVMOptions";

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

  /** Empty if the jar lacks a class or a method that the workload calls. */
  Optional<Sample> run(String work, String... properties) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        return Optional.of(fork(work, properties));
      } catch (RunnerException failure) {
        Throwable cause = rootCause(failure);
        if (cause instanceof ClassNotFoundException
            || cause instanceof IncompatibleClassChangeError) {
          return Optional.empty();
        }
        if (attempt == 2) {
          throw new IOException(work + " failed twice on " + jar + ": " + cause, failure);
        }
      }
    }
  }

  private Sample fork(String work, String[] properties) throws IOException, RunnerException {
    // JMH gives its forks this JVM's class path.
    System.setProperty("java.class.path", OWN_CLASS_PATH + File.pathSeparator + jar);
    Path bytes = Files.createTempFile("sparrow", ".bytes");
    try {
      RunResult result =
          new Runner(
                  new OptionsBuilder()
                      .include("Benchmarks.time$")
                      .param("work", work)
                      .jvmArgsPrepend(
                          SIMD, UNLOCK, NO_VERIFIER, "-D" + Benchmarks.BYTES_FILE + "=" + bytes)
                      .jvmArgsAppend(properties)
                      .warmupIterations(1)
                      .warmupTime(TimeValue.milliseconds(300))
                      .measurementIterations(5)
                      .measurementTime(TimeValue.milliseconds(200))
                      .shouldFailOnError(true)
                      .verbosity(VerboseMode.SILENT)
                      .build())
              .runSingle();
      // Noise only ever adds time, so the fastest iteration is the steadiest figure.
      double micros = result.getPrimaryResult().getStatistics().getMin();
      return new Sample(micros, Double.parseDouble(Files.readString(bytes)));
    } finally {
      Files.delete(bytes);
    }
  }

  /** JMH hands over what a fork threw as a suppressed exception. */
  private static Throwable rootCause(Throwable failure) {
    Throwable[] suppressed = failure.getSuppressed();
    Throwable cause = suppressed.length > 0 ? suppressed[0] : failure.getCause();
    return cause == null ? failure : rootCause(cause);
  }
}
