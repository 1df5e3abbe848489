package io.sparrow.kernel.dispatch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Plays programs call by call on a clock of its own, and samples them as the trainer does. */
class TimeShareTest {
  private static final int CALLS = 64;
  private static final long MICRO = 1000;
  private static final long MILLI = 1000 * MICRO;
  private static final long SECOND = 1000 * MILLI;
  private static final long ROUND = 300 * MICRO;

  private final SplittableRandom lots = new SplittableRandom(1);
  private final TimeShare share = new TimeShare(CALLS, 0);
  private long now;
  private long sampledCall;

  /** The seconds of training in so many bursts of calls, each followed by a rest. */
  private double training(int bursts, int calls, long call, long rest) {
    long trained = 0;
    for (int burst = 0; burst < bursts; burst++) {
      for (int left = calls; left > 0; left--) {
        long untilNext = left == 1 ? call + rest : call;
        if (lots.nextInt(CALLS) == 0) {
          if (share.allowsRound(now, sampledCall)) {
            now += ROUND;
            trained += ROUND;
            share.roundEnded(now);
          }
          sampledCall = untilNext;
        }
        now += untilNext;
      }
    }
    return trained / 1e9;
  }

  private double busy(long nanos) {
    return training(1, (int) (nanos / (2 * MICRO)), 2 * MICRO, 0);
  }

  @Test
  void aShortProgramPaysNothing() {
    assertEquals(0, busy(900 * MILLI));
  }

  @Test
  void aMostlyIdleProgramNeverPays() {
    assertEquals(0, training(86_400, 50, 400, SECOND));
    assertEquals(0, training(86_400, 50, 400, SECOND / 10));
    assertEquals(0, training(86_400, 1, MICRO, SECOND));
  }

  @Test
  void aLongRestGivesTheHeadStartBackAndNoMore() {
    assertEquals(0, busy(900 * MILLI));
    now += 3600 * SECOND;
    assertEquals(0, busy(900 * MILLI));
    assertTrue(busy(200 * MILLI) > 0);
  }

  @Test
  void aBusyProgramGivesAFifthOfItsTimeAfterTheFirstSecond() {
    assertEquals(1, busy(5 * SECOND), 0.1);
  }

  @Test
  void aJobWithLongCallsTrainsWithinSeconds() {
    assertTrue(training(1, 3000, MILLI, 0) > 0);
  }

  @Test
  void aJobWithVeryLongCallsTrainsWithinAMinute() {
    assertTrue(training(1, 3000, 20 * MILLI, 0) > 0);
  }

  @Test
  void aJobWithOneLongCallAmongManyShortOnesTrainsWithinSeconds() {
    assertTrue(training(3000, 100, MICRO, 5 * MILLI) > 0);
  }
}
