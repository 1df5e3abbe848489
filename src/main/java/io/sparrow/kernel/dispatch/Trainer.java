package io.sparrow.kernel.dispatch;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Decides who trains the families in use, and when. It starts no thread: either a caller lends it
 * one, or the calls of plain kernels give it a share of their time once a program has proved busy.
 */
public final class Trainer {
  /** Leaves the processor to the compiler, which drops a method that rests for 50 ms. */
  private static final long PAUSE_NANOS = 20_000_000;

  /**
   * One plain call in so many reads the clock. By lot, since threads would fight over a counter.
   */
  private static final int SAMPLED_CALLS = 64;

  /** A family that has not compiled by then stays plain, unless a warm-up insists. */
  private static final int MOST_ROUNDS = 2000;

  private static final List<Training<?>> UNFINISHED = new CopyOnWriteArrayList<>();
  private static final Lock DRILLING = new ReentrantLock();
  private static final TimeShare SHARE = new TimeShare(SAMPLED_CALLS);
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
    if (trainsInPassing && ThreadLocalRandom.current().nextInt(SAMPLED_CALLS) == 0) {
      trainInPassing(training);
    }
  }

  private static void trainInPassing(Training<?> training) {
    if (training.rounds() >= MOST_ROUNDS || !DRILLING.tryLock()) {
      return;
    }
    try {
      if (SHARE.allowsRound(System.nanoTime()) && AllocationCounter.works()) {
        round(training);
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

  /** Trains every family in use on this thread. False if out of time or interrupted. */
  public static boolean train(long nanos) {
    long start = System.nanoTime();
    while (!isIdle()) {
      if (System.nanoTime() - start >= nanos || Thread.currentThread().isInterrupted()) {
        return false;
      }
      roundOfEach(Integer.MAX_VALUE);
    }
    return true;
  }

  /** Gives this thread to training each family as it comes into use, until it is interrupted. */
  public static void serve() {
    stopTrainingInPassing();
    // Drilling keeps C2 busy, so let it compile the plain forms first.
    LockSupport.parkNanos(TimeShare.HEAD_START_NANOS);
    while (!Thread.currentThread().isInterrupted()) {
      roundOfEach(MOST_ROUNDS);
    }
  }

  private static void roundOfEach(int mostRounds) {
    boolean waiting = true;
    DRILLING.lock();
    try {
      for (Training<?> training : UNFINISHED) {
        if (training.rounds() < mostRounds) {
          round(training);
          waiting &= training.waitsForCompiler();
        }
      }
    } finally {
      DRILLING.unlock();
    }
    if (waiting) {
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  private static void round(Training<?> training) {
    if (!training.isFinished()) {
      training.round();
    }
    if (training.isFinished()) {
      UNFINISHED.remove(training);
    }
  }
}
