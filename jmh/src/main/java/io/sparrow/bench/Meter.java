package io.sparrow.bench;

import com.sun.management.ThreadMXBean;
import io.sparrow.coding.WarmUp;
import java.lang.management.ManagementFactory;
import java.time.Duration;

/** The allocation counter, and a warm-up that follows it. */
final class Meter {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final long SLICE_NANOS = 100_000_000;
  private static final int STEADY_SLICES = 5;
  private static final long PATIENCE_NANOS = 8_000_000_000L;

  /** A kernel that is still boxed allocates far more than this. */
  private static final double COLD_BYTES_PER_NANO = 0.002;

  private Meter() {}

  static long allocatedBytes() {
    return THREADS.getCurrentThreadAllocatedBytes();
  }

  /** Runs the work until C2 has its vector kernels, which a fixed time would not ensure. */
  static void warm(Runnable work) {
    try {
      WarmUp.run(Duration.ofMinutes(1), work);
    } catch (NoSuchMethodError firstRelease) {
      // It starts on its vector kernels, so the work alone gets them compiled.
    }
    long begun = System.nanoTime();
    for (int steady = 0; steady < STEADY_SLICES && System.nanoTime() - begun < PATIENCE_NANOS; ) {
      long start = System.nanoTime();
      long bytes = allocatedBytes();
      do {
        work.run();
      } while (System.nanoTime() - start < SLICE_NANOS);
      boolean cold = allocatedBytes() - bytes > COLD_BYTES_PER_NANO * (System.nanoTime() - start);
      steady = cold ? 0 : steady + 1;
    }
  }

  /** The least of three windows, since the JVM allocates a little of its own now and then. */
  static double bytesPerRun(Runnable work) {
    double least = Double.MAX_VALUE;
    for (int window = 0; window < 3; window++) {
      long start = System.nanoTime();
      long bytes = allocatedBytes();
      long runs = 0;
      for (; runs == 0 || System.nanoTime() - start < SLICE_NANOS; runs++) {
        work.run();
      }
      least = Math.min(least, (double) (allocatedBytes() - bytes) / runs);
    }
    return least;
  }

  static double bytes(Runnable work) {
    long before = allocatedBytes();
    work.run();
    return allocatedBytes() - before;
  }

  static double seconds(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }
}
