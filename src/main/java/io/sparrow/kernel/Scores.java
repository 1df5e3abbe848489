package io.sparrow.kernel;

/** Scores atoms whose norms differ from signal to signal. Lengths are multiples of 8. */
public interface Scores {
  /** JDK 17 boxes masks of two lanes, so that width gets plain loops. */
  Twins<Scores> TWINS =
      new Twins<>(new ScalarScores(), Dispatch.BITS >= 256, () -> new SimdScores(), Scores::drill);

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

  static Scores ops() {
    return TWINS.current();
  }

  private double drill(double[] data, int size) {
    int length = Vectors.PADDING * (1 + size);
    addProducts(-1, data, 0, data, 100, data, 200, length);
    return best(0.5, size % 2 == 0, data, 200, data, size % 3 * 100, length);
  }
}
