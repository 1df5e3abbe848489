package io.sparrow.linalg;

import static io.sparrow.kernel.Vectors.OPS;

import io.sparrow.kernel.Blocks;
import io.sparrow.kernel.Product;
import io.sparrow.kernel.Vectors;
import io.sparrow.linalg.internal.Require;
import java.util.Arrays;

/**
 * The reflectors behind {@link Qr}. Step j applies H = I − τ·v·vᵀ with v[j] = 1. R ends up on and
 * above the diagonal of {@link #values}, and the rest of each v below it.
 */
final class Householder {
  final double[] values;
  int stride;

  private final double[] taus;
  private final double[] reflector;
  private final double[] sums = new double[256];
  private int rows;
  private int columns;

  Householder(int maxRows, int maxColumns, Product product) {
    values = new double[Require.arrayLength(maxRows, Blocks.roundUp(maxColumns, Vectors.PADDING))];
    taus = new double[maxColumns];
    reflector = new double[maxRows];
  }

  void load(Matrix a) {
    rows = a.rows();
    columns = a.columns();
    stride = Blocks.roundUp(columns, Vectors.PADDING);
    Blocks.copy(a.array(), a.offset(), a.stride(), values, 0, stride, rows, columns);
  }

  double diagonal(int i) {
    return values[i * stride + i];
  }

  void factor() {
    for (int j = 0; j < Math.min(rows, columns); j++) {
      step(j);
    }
  }

  void factorPivoted(int[] pivots) {
    for (int j = 0; j < Math.min(rows, columns); j++) {
      int best = j;
      double longest = -1;
      for (int c = j; c < columns; c++) {
        double norm = gather(j, c);
        if (norm > longest) {
          longest = norm;
          best = c;
        }
      }
      for (int i = 0; i < rows; i++) {
        double held = values[i * stride + j];
        values[i * stride + j] = values[i * stride + best];
        values[i * stride + best] = held;
      }
      int held = pivots[j];
      pivots[j] = pivots[best];
      pivots[best] = held;
      step(j);
    }
  }

  private double gather(int row, int column) {
    Blocks.transpose(values, row * stride + column, stride, reflector, row, 0, rows - row, 1);
    return OPS.norm(reflector, row, rows - row);
  }

  private void step(int j) {
    double norm = gather(j, j);
    taus[j] = 0;
    if (norm < Double.MIN_NORMAL) {
      return;
    }
    double beta = -Math.copySign(norm, reflector[j]);
    taus[j] = (beta - reflector[j]) / beta;
    OPS.scale(1 / (reflector[j] - beta), reflector, j, reflector, j, rows - j);
    Blocks.transpose(reflector, j, 0, values, j * stride + j, stride, 1, rows - j);
    values[j * stride + j] = beta;
    reflect(j, values, j + 1, stride, columns - j - 1);
  }

  void apply(boolean transposed, double[] b, int at, int bStride, int width) {
    int steps = Math.min(rows, columns);
    for (int step = 0; step < steps; step++) {
      int j = transposed ? step : steps - 1 - step;
      gather(j, j);
      reflect(j, b, at, bStride, width);
    }
  }

  private void reflect(int j, double[] b, int at, int bStride, int width) {
    reflector[j] = 1;
    for (int first = 0; first < width; first += sums.length) {
      int length = Math.min(sums.length, width - first);
      Arrays.fill(sums, 0, length, 0);
      OPS.addRows(reflector, j, rows - j, b, at + j * bStride + first, bStride, sums, 0, length);
      for (int i = j; i < rows; i++) {
        OPS.addScaled(-taus[j] * reflector[i], sums, 0, b, at + i * bStride + first, length);
      }
    }
  }
}
