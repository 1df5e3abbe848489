package io.sparrow.coding.serving;

import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Keeps up to one idle object for each core, for the next caller. Nobody waits for one.
 *
 * @param <T> what is costly to make
 */
public final class Spares<T> {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final AtomicReferenceArray<T> idle = new AtomicReferenceArray<>(CORES);

  /** Removes and returns an idle object, or returns null. */
  public T poll() {
    for (int i = 0; i < CORES; i++) {
      T spare = idle.get(i);
      if (spare != null && idle.compareAndSet(i, spare, null)) {
        return spare;
      }
    }
    return null;
  }

  /** Keeps an object that the caller is done with, if there is room. */
  public void offer(T spare) {
    for (int i = 0; i < CORES; i++) {
      if (idle.get(i) == null && idle.compareAndSet(i, null, spare)) {
        return;
      }
    }
  }
}
