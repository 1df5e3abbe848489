package io.sparrow.kernel.dispatch;

import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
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
  /** A family that a JVM has not compiled by then stays scalar in a command. */
  private static final long PATIENCE_NANOS = 30_000_000_000L;

  private static final int HEAD_START_MILLIS = 1000;
  private static final BlockingDeque<KernelFamily<?>> WAITING = new LinkedBlockingDeque<>();
  private static volatile boolean startsScalar;

  private final T plain;
  private final Supplier<T> vectorForm;
  private final Drill<T> drill;

  /** Not volatile: a thread that sees the change late gets the same results. */
  private T current;

  private T vector;

  /** The vector form is made on demand, since even loading it takes a short job's time. */
  public KernelFamily(T plain, boolean hasVectorForm, Supplier<T> vectorForm, Drill<T> drill) {
    this.plain = plain;
    this.vectorForm = hasVectorForm ? vectorForm : null;
    this.drill = drill;
    current = startsScalar ? plain : vector();
    if (startsScalar && hasVectorForm) {
      WAITING.addLast(this);
    }
  }

  public synchronized T vector() {
    if (vector == null) {
      vector = vectorForm == null ? plain : vectorForm.get();
    }
    return vector;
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

  /** Hands the family over to its vector form if that gets compiled within the time. */
  public boolean train(long nanos) {
    boolean compiled = new Training<>(vector(), drill).finish(nanos);
    if (compiled) {
      current = vector();
    }
    return compiled;
  }

  public T plain() {
    return plain;
  }

  public boolean hasVectorForm() {
    return vectorForm != null;
  }

  public Drill<T> drill() {
    return drill;
  }
}
