package io.sparrow.kernel.dispatch;

import java.util.Random;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * A family of kernels in its two forms, which give the same bits.
 *
 * <p>Until C2 has compiled it, a vector kernel is a hundred times slower than its scalar twin. A
 * service drills the kernels before it takes requests. A command cannot wait for that, so it starts
 * on the scalar twins while a spare thread drills the vector ones and hands each family over when
 * ready.
 *
 * @param <T> the family's interface
 */
public final class KernelFamily<T> {
  /**
   * Calls every method of a family on the data. Over all sizes it takes every branch, and runs each
   * loop that can be empty zero times from index 0, where a bounds check that C2 has hoisted fails
   * and undoes the compilation.
   */
  public interface Drill<T> {
    /** Returns the sum of what the calls returned. */
    double run(T kernels, double[] data, int size);
  }

  /** A drill's sizes run from 0 to one below this. */
  public static final int SIZES = 12;

  /** A family that a JVM has not compiled by then stays scalar in a command. */
  private static final long PATIENCE_NANOS = 30_000_000_000L;

  /**
   * Enough calls for the JVM to ask for C2. Later rounds only wait for it, so they are spaced out.
   */
  private static final int BRISK_ROUNDS = 700;

  private static final long PAUSE_NANOS = 2_000_000;
  private static final int CLEAN_ROUNDS = 5;
  private static final int HEAD_START_MILLIS = 1000;
  private static final double[] DATA = new Random(1).doubles(2048, 0.5, 1).toArray();
  private static final BlockingDeque<KernelFamily<?>> WAITING = new LinkedBlockingDeque<>();
  private static volatile boolean startsScalar;

  public final T scalar;
  private final Supplier<T> vectorForm;
  private final Drill<T> drill;

  /** Not volatile: a thread that sees the change late gets the same results. */
  private T current;

  private T best;

  /** The vector form is made on demand, since even loading it takes a short job's time. */
  public KernelFamily(T scalar, boolean hasVectorForm, Supplier<T> vectorForm, Drill<T> drill) {
    this.scalar = scalar;
    this.vectorForm = hasVectorForm ? vectorForm : null;
    this.drill = drill;
    current = startsScalar ? scalar : best();
    if (startsScalar && hasVectorForm) {
      WAITING.addLast(this);
    }
  }

  public synchronized T best() {
    if (best == null) {
      best = vectorForm == null ? scalar : vectorForm.get();
    }
    return best;
  }

  public T current() {
    return current;
  }

  /** Makes families start scalar from now on. A thread must then call {@link #handOver}. */
  public static void startScalar() {
    startsScalar = true;
  }

  /** Drills and hands over each family as it comes into use, until the thread is interrupted. */
  public static void handOver() {
    try {
      // Drilling keeps C2 busy, so let it compile the scalar twins first.
      Thread.sleep(HEAD_START_MILLIS);
      while (true) {
        WAITING.take().train(PATIENCE_NANOS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** A vector kernel has been compiled once it stops allocating. */
  public boolean train(long nanos) {
    long start = System.nanoTime();
    double[] data = new double[DATA.length];
    for (int round = 0, clean = 0; clean < CLEAN_ROUNDS; round++) {
      if (System.nanoTime() - start >= nanos || Thread.currentThread().isInterrupted()) {
        return false;
      }
      long before = Dispatch.allocatedBytes();
      for (int size = 0; size < SIZES; size++) {
        drill(best(), data, size);
      }
      clean = Dispatch.allocatedBytes() == before ? clean + 1 : 0;
      if (round >= BRISK_ROUNDS) {
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
    current = best();
    return true;
  }

  /** Runs the drill once, on fresh data. */
  public double drill(T kernels, double[] data, int size) {
    System.arraycopy(DATA, 0, data, 0, data.length);
    return drill.run(kernels, data, size);
  }
}
