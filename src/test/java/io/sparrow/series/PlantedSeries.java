package io.sparrow.series;

import io.sparrow.linalg.Matrix;
import java.util.Arrays;
import java.util.Random;

/** Unit Gaussian atoms at random times with random values, plus white noise. */
record PlantedSeries(Matrix atoms, int channels, Matrix series) {
  /** An event starts every {@code spacing} samples on average, so that some overlap. */
  static PlantedSeries of(
      long seed, int count, int length, int channels, int samples, int spacing, double decibels) {
    Random random = new Random(seed);
    int size = length * channels;
    double[] atoms = random.doubles(count * size).map(ignored -> random.nextGaussian()).toArray();
    for (int at = 0; at < atoms.length; at += size) {
      double norm = Math.sqrt(Arrays.stream(atoms, at, at + size).map(v -> v * v).sum());
      for (int i = at; i < at + size; i++) {
        atoms[i] /= norm;
      }
    }
    double[] values = new double[samples * channels];
    for (int event = 0; event < samples / spacing; event++) {
      int start = random.nextInt(samples - length + 1) * channels, atom = random.nextInt(count);
      double value = (0.5 + random.nextDouble()) * (random.nextBoolean() ? 1 : -1);
      for (int i = 0; i < size; i++) {
        values[start + i] += value * atoms[atom * size + i];
      }
    }
    double power = Arrays.stream(values).map(v -> v * v).average().orElse(0);
    double deviation = Math.sqrt(power / Math.pow(10, decibels / 10));
    Arrays.setAll(values, i -> values[i] + deviation * random.nextGaussian());
    return new PlantedSeries(
        Matrix.wrap(atoms, count, size), channels, Matrix.wrap(values, samples, channels));
  }

  SeriesModel model() {
    return SeriesModel.of(atoms, channels);
  }

  /** How many of the atoms some learned atom matches this well, at the best shift. */
  int recovered(SeriesModel learned, double correlation) {
    int found = 0;
    for (int atom = 0; atom < atoms.rows(); atom++) {
      found += bestMatch(atoms.row(atom), learned.atoms()) >= correlation ? 1 : 0;
    }
    return found;
  }

  private double bestMatch(double[] atom, Matrix learned) {
    double best = 0;
    for (int row = 0; row < learned.rows(); row++) {
      for (int shift = -atom.length; shift < learned.columns(); shift += channels) {
        double product = 0;
        for (int i = Math.max(0, -shift); i < atom.length && i + shift < learned.columns(); i++) {
          product += atom[i] * learned.get(row, i + shift);
        }
        best = Math.max(best, Math.abs(product));
      }
    }
    return best;
  }
}
