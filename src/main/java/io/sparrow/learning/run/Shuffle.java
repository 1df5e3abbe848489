package io.sparrow.learning.run;

import java.util.Arrays;
import java.util.Random;

/** Draws the numbers below a count in random order, round after round. */
public final class Shuffle {
  private final int[] order;
  private final Random random;
  private int left;

  public Shuffle(int count, Random random) {
    this.random = random;
    order = new int[count];
    Arrays.setAll(order, i -> i);
    left = count;
  }

  /** How many numbers this round has yet to draw. */
  public int left() {
    return left;
  }

  public int draw() {
    int pick = random.nextInt(left--);
    int drawn = order[pick];
    order[pick] = order[left];
    order[left] = drawn;
    return drawn;
  }

  public void beginRound() {
    left = order.length;
  }
}
