package io.sparrow.linalg.parallel;

import io.sparrow.linalg.Parallelism;
import java.util.concurrent.RejectedExecutionException;

/** Splits work among threads, which take numbered chunks until none is left. */
public final class Chunks {
  /** The work on one chunk. */
  public interface Task {
    /** No two threads share a {@code worker}, a number below {@link #workers}: it picks scratch. */
    void run(int worker, int chunk);
  }

  private final Task task;
  private final int count;
  private int next;
  private int running;
  private Throwable failure;
  private int failedChunk = Integer.MAX_VALUE;

  private Chunks(Task task, int count) {
    this.task = task;
    this.count = count;
  }

  /** How many threads can share {@code count} chunks. */
  public static int workers(Parallelism parallelism, int count) {
    return Math.max(1, Math.min(parallelism.threads(), count));
  }

  /**
   * Runs every chunk and returns when none is running. Of several failures it throws the lowest
   * chunk's, as one thread would. With one worker it allocates nothing.
   */
  public static void run(Parallelism parallelism, int count, Task task) {
    int workers = workers(parallelism, count);
    if (workers == 1) {
      for (int chunk = 0; chunk < count; chunk++) {
        task.run(0, chunk);
      }
      return;
    }
    Chunks chunks = new Chunks(task, count);
    for (int i = 1; i < workers; i++) {
      int worker = i;
      try {
        parallelism.executor().execute(() -> chunks.work(worker));
      } catch (RejectedExecutionException full) {
        break; // The threads that did start take its share.
      }
    }
    chunks.work(0);
    chunks.finish();
  }

  private void work(int worker) {
    for (int chunk = claim(); chunk >= 0; chunk = claim()) {
      Throwable thrown = null;
      try {
        task.run(worker, chunk);
      } catch (RuntimeException | Error e) {
        thrown = e;
      }
      release(chunk, thrown);
    }
  }

  private synchronized int claim() {
    if (next == count || failure != null) {
      return -1;
    }
    running++;
    return next++;
  }

  private synchronized void release(int chunk, Throwable thrown) {
    if (thrown != null && chunk < failedChunk) {
      failure = thrown;
      failedChunk = chunk;
    }
    if (--running == 0) {
      notifyAll();
    }
  }

  private synchronized void finish() {
    boolean interrupted = false;
    while (running > 0) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true; // The running chunks write to the caller's arrays, so see them out.
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure instanceof RuntimeException exception) {
      throw exception;
    }
  }
}
