package io.sparrow.kernel;

/** {@link Scores} in plain loops. */
final class ScalarScores implements Scores {
  @Override
  public void addProducts(
      double factor, double[] x, int xAt, double[] y, int yAt, double[] z, int zAt, int length) {
    for (int i = 0; i < length; i++) {
      z[zAt + i] += factor * x[xAt + i] * y[yAt + i];
    }
  }

  @Override
  public int best(
      double scale,
      boolean positiveOnly,
      double[] values,
      int at,
      double[] energies,
      int energiesAt,
      int length) {
    int best = -1;
    double bestSquare = 0;
    double bestEnergy = 1;
    for (int j = 0; j < length; j++) {
      double value = scale * values[at + j];
      double square = value * (positiveOnly ? Math.abs(value) : value);
      double energy = energies[energiesAt + j];
      if (square * bestEnergy > bestSquare * energy && energy > SPENT) {
        best = j;
        bestSquare = square;
        bestEnergy = energy;
      }
    }
    return best;
  }
}
