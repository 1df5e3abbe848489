package io.sparrow.series.solver;

import java.util.function.DoublePredicate;
import java.util.function.IntToDoubleFunction;

/**
 * When the greedy coder stops.
 *
 * @param events the most events in the whole series
 * @param energyLeft the squared residual that may be left up to the end of each stretch, from 0 on
 * @param admits sees the strength of each event to come, which never rises within a stretch
 */
public record GreedyBudget(long events, IntToDoubleFunction energyLeft, DoublePredicate admits) {
  /** Every event that is at least this strong. */
  public static GreedyBudget downTo(double least) {
    return new GreedyBudget(Long.MAX_VALUE, stretch -> 0, strength -> strength >= least);
  }
}
