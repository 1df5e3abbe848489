package io.sparrow.kernel;

import static io.sparrow.kernel.Dispatch.fma;

/** {@link Vectors} in plain loops. */
final class ScalarVectors implements Vectors {
  @Override
  public double dot(double[] x, int xAt, double[] y, int yAt, int length) {
    return Lanes.dot(x, xAt, y, yAt, length, 2);
  }

  @Override
  public void addScaled(double factor, double[] x, int xAt, double[] y, int yAt, int length) {
    for (int i = 0; i < length; i++) {
      y[yAt + i] = fma(factor, x[xAt + i], y[yAt + i]);
    }
  }

  @Override
  public void scale(double factor, double[] x, int xAt, double[] y, int yAt, int length) {
    for (int i = 0; i < length; i++) {
      y[yAt + i] = factor * x[xAt + i];
    }
  }

  @Override
  public void addRows(
      double[] weights,
      int weightsAt,
      int count,
      double[] rows,
      int rowsAt,
      int stride,
      double[] y,
      int yAt,
      int length) {
    int i = 0;
    for (; i < count - 3; i += 4) {
      double w0 = weights[weightsAt + i], w1 = weights[weightsAt + i + 1];
      double w2 = weights[weightsAt + i + 2], w3 = weights[weightsAt + i + 3];
      int row0 = rowsAt + i * stride,
          row1 = row0 + stride,
          row2 = row1 + stride,
          row3 = row2 + stride;
      for (int j = 0; j < length; j++) {
        double sum = fma(w1, rows[row1 + j], fma(w0, rows[row0 + j], y[yAt + j]));
        y[yAt + j] = fma(w3, rows[row3 + j], fma(w2, rows[row2 + j], sum));
      }
    }
    for (; i < count; i++) {
      addScaled(weights[weightsAt + i], rows, rowsAt + i * stride, y, yAt, length);
    }
  }

  @Override
  public void eliminateFourRows(double[] f, double[] rows, int at, int stride, int length) {
    for (int j = at; j < at + length; j++) {
      double x0 = rows[j];
      double x1 = rows[j + stride] + f[0] * x0;
      double x2 = rows[j + 2 * stride] + f[1] * x0 + f[2] * x1;
      double x3 = rows[j + 3 * stride] + f[3] * x0 + f[4] * x1 + f[5] * x2;
      rows[j] = f[6] * x0;
      rows[j + stride] = f[7] * x1;
      rows[j + 2 * stride] = f[8] * x2;
      rows[j + 3 * stride] = f[9] * x3;
    }
  }
}
