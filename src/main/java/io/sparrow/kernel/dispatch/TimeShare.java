package io.sparrow.kernel.dispatch;

/**
 * How much training a program that never warms up can afford. A short or idle one would not win the
 * time back, so it pays nothing. A busy one gives a share of the time that it works.
 */
final class TimeShare {
  private static final long HEAD_START_NANOS = 1_000_000_000;

  /** Training gets one part for so many of work. */
  private static final int WORK_PER_TRAINING = 4;

  /** Any more time between two calls of kernels was spent on something else. */
  private static final long LONGEST_CALL_NANOS = 20_000;

  private final long longestGap;
  private long credit = -HEAD_START_NANOS;
  private long lastSeen = System.nanoTime();

  /** It is told the time once in so many calls of kernels. */
  TimeShare(int calls) {
    longestGap = calls * LONGEST_CALL_NANOS;
  }

  boolean allowsRound(long now) {
    credit = Math.min(credit, 0) + Math.min(now - lastSeen, longestGap);
    lastSeen = now;
    return credit > 0;
  }

  void roundEnded(long now) {
    credit -= WORK_PER_TRAINING * (now - lastSeen);
    lastSeen = now;
  }
}
