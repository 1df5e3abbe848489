package io.sparrow.kernel;

/** {@link Pursuit} in plain loops. */
final class ScalarPursuit implements Pursuit {
  @Override
  public int strongest(double[] values, int at, int length) {
    // The keys of the vector form, so that both break a near tie alike.
    long last = Integer.highestOneBit(length - 1) * 2L - 1;
    long magnitude = Long.MAX_VALUE & ~last;
    int best = 0;
    long largest = 0;
    for (int j = 0; j < length; j++) {
      long key = Double.doubleToRawLongBits(values[at + j]) & magnitude;
      if (key > largest) {
        largest = key;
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
      double[] rows,
      int at,
      int length) {
    int row = at + (count + 1) * length;
    System.arraycopy(gram, gramAt, rows, row, length);
    Vectors.ops().addRows(weights, weightsAt, count, rows, at + length, length, rows, row, length);
    Vectors.ops().scale(scale, rows, row, rows, row, length);
    Vectors.ops().addScaled(-step, rows, row, rows, at, length);
    return strongest(rows, at, length);
  }
}
