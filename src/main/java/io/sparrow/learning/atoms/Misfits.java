package io.sparrow.learning.atoms;

import io.sparrow.linalg.Precision;

/** Chooses a signal to take an atom's place, by its misfit: the norm of its residual. */
public final class Misfits {
  private Misfits() {}

  /** A residual below this share of its signal is rounding. */
  public static double negligible(Precision precision) {
    return precision == Precision.SINGLE ? 1e-5 : 1e-10;
  }

  /** The first place of the largest of the first {@code count} misfits. */
  public static int worst(double[] misfits, int count) {
    int worst = 0;
    for (int signal = 1; signal < count; signal++) {
      worst = misfits[signal] > misfits[worst] ? signal : worst;
    }
    return worst;
  }
}
