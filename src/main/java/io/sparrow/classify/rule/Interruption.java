package io.sparrow.classify.rule;

import java.util.concurrent.CancellationException;

/**
 * Ends a fit on all its threads when the thread that made this is interrupted. A classifier that is
 * half trained would answer wrongly without a sign, so none is returned.
 */
public final class Interruption {
  private final Thread caller = Thread.currentThread();

  /** Remembered, since the caller's own flag is down while it waits for the other threads. */
  private volatile boolean seen;

  /** Throws {@link CancellationException} if the fit should end. */
  public void check() {
    if (seen || caller.isInterrupted()) {
      seen = true;
      throw new CancellationException("the training was interrupted");
    }
  }
}
