package io.sparrow.kernel;

/** Scores atoms whose norms differ from signal to signal. Lengths are multiples of 8. */
public interface Scores {
  Scores OPS = Dispatch.VECTOR ? new SimdScores() : new ScalarScores();

  /** An atom with no more than this of its unit squared norm left is out of the running. */
  double SPENT = 1e-13;

  /** z ← z + factor·x·y, value by value. */
  void addProducts(
      double factor, double[] x, int xAt, double[] y, int yAt, double[] z, int zAt, int length);

  /**
   * The position of the largest (scale·value)² / energy, the lowest one among equals, and −1 if
   * none is above zero. It skips energies up to {@link #SPENT} and, if asked, negative values.
   */
  int best(
      double scale,
      boolean positiveOnly,
      double[] values,
      int at,
      double[] energies,
      int energiesAt,
      int length);

  /** Squares every value of a packed operand. */
  static void square(Panels panels) {
    for (int i = 0; i < panels.values.length; i++) {
      panels.values[i] *= panels.values[i];
    }
  }
}
