package io.sparrow.kernel;

/** The inner loops of greedy coding, over rows whose length is a multiple of 32. */
public interface Pursuit {
  Pursuit OPS = Dispatch.VECTOR && Dispatch.FUSED ? new SimdPursuit() : new ScalarPursuit();

  /** The position of the largest magnitude, and the lowest among those equal up to rounding. */
  int strongest(double[] values, int at, int length);

  /**
   * Writes row {@code count} of the directions, u = scale·(gram row + Σ weights[i]·row i), takes
   * step·u from the correlations, and returns their {@link #strongest}.
   */
  int advance(
      double[] gram,
      int gramAt,
      double[] weights,
      int weightsAt,
      int count,
      double scale,
      double step,
      double[] directions,
      double[] correlations,
      int at,
      int length);
}
