package io.sparrow.series.solver;

import java.util.PriorityQueue;

/** Finds, in a trial pass, how strong an event must be to rank among a series' strongest. */
public final class StrongestEvents {
  private final int count;
  private final PriorityQueue<Double> strengths = new PriorityQueue<>();

  public StrongestEvents(int count) {
    this.count = count;
  }

  /** Whether an event ranks among the strongest so far, which it then joins. */
  public boolean offer(double strength) {
    if (strengths.size() == count) {
      if (strength <= strengths.element()) {
        return false;
      }
      strengths.remove();
    }
    return strengths.add(strength);
  }

  /** Whether an event is as strong as those, give or take what the trial's extra events changed. */
  public boolean includes(double strength) {
    return strengths.size() < count || strength >= (1 - 1e-9) * strengths.element();
  }
}
