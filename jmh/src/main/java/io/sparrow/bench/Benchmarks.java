package io.sparrow.bench;

import io.sparrow.linalg.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The JMH benchmarks: the mean time of each workload, and the latency of those that serve requests.
 */
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Benchmarks {
  static final String BYTES_FILE = "bytes.file";

  private static Runnable prepare(String work) {
    String expected = System.getProperty("expected.backend", Backend.name());
    if (!Backend.name().equals(expected)) {
      throw new IllegalStateException("the backend is " + Backend.name() + ": " + Backend.reason());
    }
    Runnable operation = Catalogue.whole().prepare(work);
    Meter.warm(operation);
    return operation;
  }

  /** A workload of the {@link Catalogue}. */
  @State(Scope.Thread)
  public static class Work {
    @Param("gemm-256")
    public String work;

    private Runnable operation;

    @Setup
    public void setUp() {
      operation = prepare(work);
    }

    /** For {@link Forks}. JMH's own count includes the harness, so it is never exactly 0. */
    @TearDown
    public void countBytes() throws IOException {
      String file = System.getProperty(BYTES_FILE);
      if (file != null) {
        Files.writeString(Path.of(file), Double.toString(Meter.bytesPerRun(operation)));
      }
    }
  }

  /** A workload of one signal per call. */
  @State(Scope.Thread)
  public static class Request {
    @Param("omp-one")
    public String request;

    private Runnable operation;

    @Setup
    public void setUp() {
      operation = prepare(request);
    }
  }

  @Benchmark
  @BenchmarkMode(Mode.AverageTime)
  public void time(Work work) {
    work.operation.run();
  }

  @Benchmark
  @BenchmarkMode(Mode.SampleTime)
  public void latency(Request request) {
    request.operation.run();
  }
}
