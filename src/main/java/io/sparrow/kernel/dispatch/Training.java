package io.sparrow.kernel.dispatch;

import java.util.concurrent.locks.LockSupport;

/**
 * Drills the vector form of a family until C2 has compiled it, which is when it stops allocating.
 */
final class Training<T> {
  /** Enough calls for the JVM to ask for C2. Later rounds only wait for it. */
  private static final int BRISK_ROUNDS = 700;

  private static final long PAUSE_NANOS = 2_000_000;
  private static final int CLEAN_ROUNDS = 5;

  private final T form;
  private final Drill<T> drill;
  private final Fixture fixture = new Fixture();

  Training(T form, Drill<T> drill) {
    this.form = form;
    this.drill = drill;
  }

  boolean finish(long nanos) {
    long start = System.nanoTime();
    for (int round = 0, clean = 0; clean < CLEAN_ROUNDS; round++) {
      if (System.nanoTime() - start >= nanos || Thread.currentThread().isInterrupted()) {
        return false;
      }
      long before = Dispatch.allocatedBytes();
      for (int size = 0; size < Drill.SIZES; size++) {
        drill.run(form, fixture.fresh(), size);
      }
      clean = Dispatch.allocatedBytes() == before ? clean + 1 : 0;
      if (round >= BRISK_ROUNDS) {
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
    return true;
  }
}
