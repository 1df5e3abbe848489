package io.sparrow.learning.atoms;

/** Chooses a signal to take an atom's place, by its misfit: the norm of its residual. */
public final class Misfits {
  /** A residual below this share of its signal is rounding. */
  public static final double NEGLIGIBLE = 1e-10;

  private Misfits() {}

  /** The first place of the largest of the first {@code count} misfits. */
  public static int worst(double[] misfits, int count) {
    int worst = 0;
    for (int signal = 1; signal < count; signal++) {
      worst = misfits[signal] > misfits[worst] ? signal : worst;
    }
    return worst;
  }
}
