package io.sparrow.kernel;

/** {@link Pursuit} in plain loops. */
final class ScalarPursuit implements Pursuit {
  @Override
  public int strongest(double[] values, int at, int length) {
    int best = 0;
    double largest = 0;
    for (int j = 0; j < length; j++) {
      double magnitude = Math.abs(values[at + j]);
      if (magnitude > largest) {
        largest = magnitude;
        best = j;
      }
    }
    return best;
  }

  @Override
  public int advance(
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
      int length) {
    int row = count * length;
    System.arraycopy(gram, gramAt, directions, row, length);
    Vectors.OPS.addRows(weights, weightsAt, count, directions, 0, length, directions, row, length);
    Vectors.OPS.scale(scale, directions, row, directions, row, length);
    Vectors.OPS.addScaled(-step, directions, row, correlations, at, length);
    return strongest(correlations, at, length);
  }
}
