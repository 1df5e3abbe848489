package io.sparrow.kernel;

import static io.sparrow.kernel.Dispatch.fma;

/** Two rows by four columns in scalar registers. */
final class ScalarTile implements Tile {
  private static final int COLUMNS = 4;

  @Override
  public int rows() {
    return 2;
  }

  @Override
  public int columns() {
    return COLUMNS;
  }

  @Override
  public void addProduct(
      int depth,
      double[] a,
      int aAt,
      int aStride,
      double[] b,
      int bAt,
      double[] c,
      int cAt,
      int cStride) {
    double c00 = 0, c01 = 0, c02 = 0, c03 = 0;
    double c10 = 0, c11 = 0, c12 = 0, c13 = 0;
    for (int p = 0; p < depth; p++) {
      double a0 = a[aAt + p], a1 = a[aAt + aStride + p];
      double x = b[bAt + p * COLUMNS];
      c00 = fma(a0, x, c00);
      c10 = fma(a1, x, c10);
      x = b[bAt + p * COLUMNS + 1];
      c01 = fma(a0, x, c01);
      c11 = fma(a1, x, c11);
      x = b[bAt + p * COLUMNS + 2];
      c02 = fma(a0, x, c02);
      c12 = fma(a1, x, c12);
      x = b[bAt + p * COLUMNS + 3];
      c03 = fma(a0, x, c03);
      c13 = fma(a1, x, c13);
    }
    c[cAt] += c00;
    c[cAt + 1] += c01;
    c[cAt + 2] += c02;
    c[cAt + 3] += c03;
    cAt += cStride;
    c[cAt] += c10;
    c[cAt + 1] += c11;
    c[cAt + 2] += c12;
    c[cAt + 3] += c13;
  }
}
