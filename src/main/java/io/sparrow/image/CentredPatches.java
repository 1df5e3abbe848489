package io.sparrow.image;

import io.sparrow.linalg.Matrix;

/**
 * Rows of patches, each split into its channels' means and the detail that is left to code. NaN
 * marks a missing value, and stays where it is. For one thread.
 */
final class CentredPatches {
  final Matrix rows;

  private final Patches patches;
  private final int channels;
  private final double[] values;
  private final double[] means;
  private final int[] observedPixels;

  CentredPatches(Patches patches, int capacity) {
    this.patches = patches;
    channels = patches.channels;
    rows = Matrix.zeros(capacity, patches.dimension());
    values = rows.array();
    means = new double[capacity * channels];
    observedPixels = new int[capacity];
  }

  /** Puts a patch in a row, and returns the norm of its detail. */
  double cut(int patch, int row) {
    int start = rows.rowStart(row);
    int end = start + rows.columns();
    patches.cutInto(patch, values, start);
    double squares = 0;
    for (int c = 0; c < channels; c++) {
      double sum = 0;
      int observed = 0;
      for (int i = start + c; i < end; i += channels) {
        if (!Double.isNaN(values[i])) {
          sum += values[i];
          observed++;
        }
      }
      double mean = sum / observed;
      for (int i = start + c; i < end; i += channels) {
        values[i] -= mean;
        squares += Double.isNaN(values[i]) ? 0 : values[i] * values[i];
      }
      means[row * channels + c] = mean;
      observedPixels[row] = observed;
    }
    return Math.sqrt(squares);
  }

  /** The share of a row's pixels that are not missing. */
  double observedShare(int row) {
    return (double) observedPixels[row] * channels / rows.columns();
  }

  /** Turns a row's detail back into a patch. */
  void addMeans(int row) {
    int start = rows.rowStart(row);
    for (int c = 0; c < channels; c++) {
      double mean = means[row * channels + c];
      for (int i = start + c, end = start + rows.columns(); i < end; i += channels) {
        values[i] += mean;
      }
    }
  }
}
