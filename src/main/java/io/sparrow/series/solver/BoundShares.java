package io.sparrow.series.solver;

import java.io.IOException;
import java.util.function.IntToDoubleFunction;

/**
 * Shares a bound on the residual among the stretches of a series, so that all of them stop at
 * events of about the same strength. Shares by length would skip events in a loud stretch and code
 * the noise in another.
 */
public final class BoundShares {
  /** Below that many halvings, every stretch gives up the same part of what it has left. */
  private static final int MOST_TRIALS = 12;

  /** A pass that hands nothing over. */
  public interface Trial {
    /** The squared residual up to the end of each stretch, after the events this strong or more. */
    double[] energiesLeft(double leastStrength) throws IOException;
  }

  private BoundShares() {}

  /**
   * Halves the least strength of an event until the squared bound is met, and then interpolates.
   */
  public static IntToDoubleFunction of(double energy, double strongest, Trial trial)
      throws IOException {
    double[] above = trial.energiesLeft(Double.POSITIVE_INFINITY);
    if (total(above) <= energy) {
      return stretch -> Double.POSITIVE_INFINITY;
    }
    for (int halvings = 1; halvings <= MOST_TRIALS; halvings++) {
      double[] left = trial.energiesLeft(Math.scalb(strongest, -halvings));
      if (total(left) <= energy) {
        return between(left, above, energy);
      }
      above = left;
    }
    return between(new double[above.length], above, energy);
  }

  private static IntToDoubleFunction between(double[] below, double[] above, double energy) {
    double part = (energy - total(below)) / (total(above) - total(below));
    int last = below.length - 1;
    return stretch ->
        stretch < last ? below[stretch] + part * (above[stretch] - below[stretch]) : energy;
  }

  private static double total(double[] energiesLeft) {
    return energiesLeft[energiesLeft.length - 1];
  }
}
