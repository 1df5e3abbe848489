package io.sparrow.kernel;

/** The inner loops of greedy coding, over rows whose length is a multiple of 32. */
public interface Pursuit {
  Twins<Pursuit> TWINS =
      new Twins<>(
          new ScalarPursuit(), Dispatch.FUSED_VECTORS, () -> new SimdPursuit(), Pursuit::drill);

  /** The position of the largest magnitude, and the lowest among those equal up to rounding. */
  int strongest(double[] values, int at, int length);

  /**
   * The rows from {@code at} on are the correlations, then {@code count} directions. Appends the
   * direction u = scale·(gram row + Σ weights[i]·direction i), takes step·u from the correlations,
   * and returns their {@link #strongest}.
   */
  int advance(
      double[] gram,
      int gramAt,
      double[] weights,
      int weightsAt,
      int count,
      double scale,
      double step,
      double[] rows,
      int at,
      int length);

  static Pursuit ops() {
    return TWINS.current();
  }

  private double drill(double[] data, int size) {
    int length = 32 * (1 + size % 4);
    return strongest(data, size, length)
        + advance(data, 1800, data, 0, size, 0.5, 0.01, data, 16, length);
  }
}
