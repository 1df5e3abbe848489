package io.sparrow.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Counts the bytes that the current thread allocates. */
public final class Allocation {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final long PATIENCE_NANOS = 60_000_000_000L;
  private static volatile byte[] control;

  private Allocation() {}

  /** The bytes allocated so far. */
  public static long total() {
    return THREADS.getCurrentThreadAllocatedBytes();
  }

  /** The bytes that one run allocates. */
  public static long of(Runnable work) {
    long before = total();
    work.run();
    return total() - before;
  }

  /** Repeats the work until three runs in a row allocate nothing, which on SIMD means C2 has it. */
  public static void assertNoneOnceWarm(Runnable work) {
    assertTrue(of(() -> control = new byte[1000]) >= 1000, "the allocation counter is off");
    long start = System.nanoTime();
    long bytes = 0;
    for (int clean = 0; clean < 3; clean = bytes == 0 ? clean + 1 : 0) {
      bytes = of(work);
      if (System.nanoTime() - start > PATIENCE_NANOS) {
        assertEquals(0, bytes, "bytes allocated by one warm run");
      }
    }
  }
}
