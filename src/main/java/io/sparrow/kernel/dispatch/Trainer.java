package io.sparrow.kernel.dispatch;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Decides who trains the families in use, and when. It starts no thread: either a caller lends it
 * one, or the calls of plain kernels give it a share of their time once a program has proved busy.
 */
public final class Trainer {
  /** Leaves the processor to the compiler, which drops a method that rests for 50 ms. */
  private static final long PAUSE_NANOS = 15_000_000;

  /**
   * One plain call in so many reads the clock. By lot, since threads would fight over a counter.
   */
  private static final int SAMPLED_CALLS = 64;

  /** A family that has not compiled by then stays plain, unless a warm-up insists. */
  private static final int MOST_ROUNDS = 3000;

  /** Then the next family gets its turn, in case this one never compiles. */
  private static final int ROUNDS_IN_A_ROW = 600;

  /** A spare thread takes on a family whose plain form has run this long. */
  private static final long WORTH_A_THREAD_NANOS = 20_000_000;

  private static final List<Training<?>> UNFINISHED = new CopyOnWriteArrayList<>();
  private static final ReentrantLock DRILLING = new ReentrantLock();
  private static final Profile PROFILE = new Profile(SAMPLED_CALLS);
  private static final TimeShare SHARE = new TimeShare(SAMPLED_CALLS, System.nanoTime());
  private static volatile boolean trainsInPassing = true;

  private Trainer() {}

  static void enrol(Training<?> training) {
    synchronized (UNFINISHED) {
      if (!training.enrolled) {
        UNFINISHED.add(training);
        training.enrolled = true;
      }
    }
  }

  static void notePlainCall(Training<?> training) {
    if (!training.enrolled) {
      enrol(training);
    }
    PROFILE.endSample();
    if (ThreadLocalRandom.current().nextInt(SAMPLED_CALLS) == 0) {
      if (trainsInPassing) {
        trainInPassing();
      }
      PROFILE.startSample(training);
    }
  }

  private static void trainInPassing() {
    // A drill may call another family's plain form.
    if (DRILLING.isHeldByCurrentThread() || !DRILLING.tryLock()) {
      return;
    }
    try {
      boolean allowed = SHARE.allowsRound(System.nanoTime(), PROFILE.sampledCallNanos());
      Training<?> next = allowed ? costliest() : null;
      if (next != null && AllocationCounter.works()) {
        round(next);
        SHARE.roundEnded(System.nanoTime());
      }
    } finally {
      DRILLING.unlock();
    }
  }

  /** From now on no call of a kernel trains, so none allocates. */
  public static void stopTrainingInPassing() {
    trainsInPassing = false;
  }

  /** Whether every family that has been used runs its best form. */
  public static boolean isIdle() {
    return UNFINISHED.isEmpty();
  }

  /**
   * Trains every family in use on this thread, one after another: behind a long queue C2 may take a
   * drill before its kernels. False if out of time or interrupted.
   */
  public static boolean train(long nanos) {
    long start = System.nanoTime();
    while (!isIdle()) {
      for (Training<?> training : UNFINISHED) {
        for (int round = 0; round < ROUNDS_IN_A_ROW && !training.isFinished(); round++) {
          if (System.nanoTime() - start >= nanos || Thread.currentThread().isInterrupted()) {
            return false;
          }
          round(training);
          LockSupport.parkNanos(training.waitsForCompiler() ? PAUSE_NANOS : 0);
        }
      }
    }
    return true;
  }

  /** Gives this thread to training the families that prove costly, until it is interrupted. */
  public static void serve() {
    stopTrainingInPassing();
    while (!Thread.currentThread().isInterrupted()) {
      Training<?> next = costliest();
      boolean worthIt = next != null && next.plainNanos >= WORTH_A_THREAD_NANOS;
      if (worthIt) {
        round(next);
      }
      LockSupport.parkNanos(worthIt && !next.waitsForCompiler() ? 0 : PAUSE_NANOS);
    }
  }

  /** One family at a time, so that the first gain comes soon. Null if none is left to try. */
  private static Training<?> costliest() {
    Training<?> costliest = null;
    for (Training<?> training : UNFINISHED) {
      if (training.rounds() < MOST_ROUNDS
          && (costliest == null || training.plainNanos > costliest.plainNanos)) {
        costliest = training;
      }
    }
    return costliest;
  }

  private static void round(Training<?> training) {
    DRILLING.lock();
    try {
      training.round();
      if (training.isFinished()) {
        UNFINISHED.remove(training);
      }
    } finally {
      DRILLING.unlock();
    }
  }
}
