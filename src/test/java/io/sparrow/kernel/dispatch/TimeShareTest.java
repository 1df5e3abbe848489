package io.sparrow.kernel.dispatch;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class TimeShareTest {
  private static final int CALLS = 64;
  private static final long MILLI = 1_000_000;

  /** The seconds of training that come with sampled calls so far apart, at 0.3 ms a round. */
  private static double training(int samples, long gap) {
    TimeShare share = new TimeShare(CALLS);
    long now = System.nanoTime();
    long trained = 0;
    for (int sample = 0; sample < samples; sample++) {
      now += gap;
      if (share.allowsRound(now)) {
        now += 300_000;
        trained += 300_000;
        share.roundEnded(now);
      }
    }
    return trained / 1e9;
  }

  @Test
  void aShortProgramPaysNothing() {
    assertEquals(0, training(9_000, MILLI / 10));
  }

  @Test
  void idleTimeIsNoWork() {
    assertEquals(0, training(700, 1000 * MILLI));
  }

  @Test
  void aBusyProgramGivesAFifthOfItsTimeAfterTheFirstSecond() {
    assertEquals(1, training(50_000, MILLI / 10), 0.1);
  }
}
