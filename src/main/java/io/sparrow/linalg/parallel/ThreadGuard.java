package io.sparrow.linalg.parallel;

import java.util.ConcurrentModificationException;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/**
 * Keeps a second thread out of scratch that serves one at a time. It never waits and never
 * allocates. Call {@link #enter} ahead of a {@code try}, and {@link #leave} in its {@code finally}.
 */
public final class ThreadGuard {
  private static final AtomicIntegerFieldUpdater<ThreadGuard> BUSY =
      AtomicIntegerFieldUpdater.newUpdater(ThreadGuard.class, "busy");

  private final String name;
  private volatile int busy;

  /** Takes the word that a refusal uses for what it guards. */
  public ThreadGuard(String name) {
    this.name = name;
  }

  /** Throws {@link ConcurrentModificationException} if a call has entered and not yet left. */
  public void enter() {
    if (!BUSY.compareAndSet(this, 0, 1)) {
      throw new ConcurrentModificationException(
          "the "
              + name
              + " is in use by another thread, expected one "
              + name
              + " for each thread");
    }
  }

  public void leave() {
    // A release, which unlike a volatile write costs no fence.
    BUSY.lazySet(this, 0);
  }
}
