package io.sparrow.image;

import io.sparrow.linalg.Matrix;

/** Spans holes like a membrane: each missing pixel becomes the mean of its four neighbours. */
final class SmoothFill {
  /** Few sweeps do, since each size starts from the answer at half that size. */
  private static final int SWEEPS = 20;

  private SmoothFill() {}

  /** Returns a copy without NaN. At least one pixel must be there. */
  static Matrix of(Matrix holed) {
    int height = holed.rows();
    int width = holed.columns();
    Matrix filled = holed.copy();
    if (Pixels.range(holed).getCount() == height * width) {
      return filled;
    }
    Matrix coarse = of(halve(holed));
    for (int sweep = 0; sweep <= SWEEPS; sweep++) {
      for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
          if (Double.isNaN(holed.get(y, x))) {
            filled.set(y, x, sweep == 0 ? coarse.get(y / 2, x / 2) : neighbourMean(filled, y, x));
          }
        }
      }
    }
    return filled;
  }

  private static double neighbourMean(Matrix pixels, int y, int x) {
    return (pixels.get(Math.max(y - 1, 0), x)
            + pixels.get(Math.min(y + 1, pixels.rows() - 1), x)
            + pixels.get(y, Math.max(x - 1, 0))
            + pixels.get(y, Math.min(x + 1, pixels.columns() - 1)))
        / 4;
  }

  /** The mean of each 2 × 2 block's pixels; 0 / 0 leaves NaN where it has none. */
  private static Matrix halve(Matrix holed) {
    Matrix half = Matrix.zeros((holed.rows() + 1) / 2, (holed.columns() + 1) / 2);
    int[] counts = new int[half.array().length];
    for (int y = 0; y < holed.rows(); y++) {
      for (int x = 0; x < holed.columns(); x++) {
        if (!Double.isNaN(holed.get(y, x))) {
          half.array()[half.rowStart(y / 2) + x / 2] += holed.get(y, x);
          counts[half.rowStart(y / 2) + x / 2]++;
        }
      }
    }
    for (int i = 0; i < counts.length; i++) {
      half.array()[i] /= counts[i];
    }
    return half;
  }
}
