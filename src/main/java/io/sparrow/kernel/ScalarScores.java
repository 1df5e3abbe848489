package io.sparrow.kernel;

/** {@link Scores} in plain loops. */
final class ScalarScores implements Scores {
  @Override
  public void addProducts(
      double factor, double[] x, int xAt, double[] y, int yAt, double[] z, int zAt, int length) {
    for (int i = 0; i < length; i++) {
      z[zAt + i] += x[xAt + i] * factor * y[yAt + i];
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
    // Lane by lane, as the vector form goes, so that both break a near tie alike.
    double folding = positiveOnly ? scale : 0;
    int best = -1;
    double top = 0;
    for (int lane = 0; lane < Lanes.COUNT; lane++) {
      int position = -1;
      double bestSquare = 0;
      double bestEnergy = 1;
      for (int j = lane; j < length; j += Lanes.COUNT) {
        double value = values[at + j] * scale + Math.abs(values[at + j]) * folding;
        double energy = energies[energiesAt + j];
        if (value * value * bestEnergy > bestSquare * energy && energy > SPENT) {
          position = j;
          bestSquare = value * value;
          bestEnergy = energy;
        }
      }
      double score = bestSquare / bestEnergy;
      if (score > top || score == top && position < best) {
        top = score;
        best = position;
      }
    }
    return best;
  }
}
