package io.sparrow.kernel.dispatch;

/**
 * How much training a program that never warms up can afford. A short or idle one would not win the
 * time back, so it pays nothing. A busy one gives a share of the time that it works.
 */
final class TimeShare {
  private static final long HEAD_START_NANOS = 1_000_000_000;

  /** Training gets one part for so many of work. */
  private static final int WORK_PER_TRAINING = 4;

  /** Calls of kernels that follow each other this closely leave no time for a rest. */
  private static final long BUSY_CALL_NANOS = 20_000;

  /** A call is timed until the next one, so the last before a rest seems to take all of it. */
  private static final long LONGEST_CALL_NANOS = 1_000_000;

  /** A long gap takes back one part of work for so many of its length. */
  private static final int GAP_PER_DRAIN = 50;

  private final int calls;
  private long credit = -HEAD_START_NANOS;
  private long lastSeen;

  /** It is told the time once in so many calls of kernels. */
  TimeShare(int calls, long now) {
    this.calls = calls;
    lastSeen = now;
  }

  /**
   * A long gap is a rest or a run of long calls. The length of one call in it, drawn by lot, tells
   * which: the calls of a program that rests are nearly all short.
   */
  boolean allowsRound(long now, long sampledCallNanos) {
    long gap = now - lastSeen;
    lastSeen = now;
    credit = Math.min(credit, 0);
    if (gap <= calls * BUSY_CALL_NANOS) {
      credit += gap;
    } else {
      long work = calls * Math.min(sampledCallNanos, LONGEST_CALL_NANOS);
      long floor = Math.min(credit, -HEAD_START_NANOS);
      credit = Math.max(floor, credit + work - gap / GAP_PER_DRAIN);
    }
    return credit > 0;
  }

  void roundEnded(long now) {
    credit -= WORK_PER_TRAINING * (now - lastSeen);
    lastSeen = now;
  }
}
