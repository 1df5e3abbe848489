package io.sparrow.kernel;

import static io.sparrow.kernel.Dispatch.fma;

/** Two rows by four columns in scalar registers. */
final class ScalarTile implements SmallTile {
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
  public void multiply(int depth, double[] a, double[] b, int bAt, Target target, int at) {
    multiply(depth, a, 0, STRIP, b, bAt, COLUMNS, target, at);
  }

  @Override
  public void multiply(
      int depth,
      double[] a,
      int aAt,
      int aStride,
      double[] b,
      int bAt,
      int bStride,
      Target target,
      int at) {
    double c00 = 0, c01 = 0, c02 = 0, c03 = 0;
    double c10 = 0, c11 = 0, c12 = 0, c13 = 0;
    for (int p = 0; p < depth; p++) {
      int q = bAt + p * bStride;
      double a0 = a[aAt + p], a1 = a[aAt + aStride + p];
      double b0 = b[q], b1 = b[q + 1], b2 = b[q + 2], b3 = b[q + 3];
      c00 = fma(a0, b0, c00);
      c01 = fma(a0, b1, c01);
      c02 = fma(a0, b2, c02);
      c03 = fma(a0, b3, c03);
      c10 = fma(a1, b0, c10);
      c11 = fma(a1, b1, c11);
      c12 = fma(a1, b2, c12);
      c13 = fma(a1, b3, c13);
    }
    store(target, at, c00, c01, c02, c03);
    store(target, at + target.stride, c10, c11, c12, c13);
  }

  private static void store(Target target, int at, double c0, double c1, double c2, double c3) {
    int from = at & target.addendMask;
    target.values[at] = fma(c0, target.alpha, target.addend[from]);
    target.values[at + 1] = fma(c1, target.alpha, target.addend[from + 1]);
    target.values[at + 2] = fma(c2, target.alpha, target.addend[from + 2]);
    target.values[at + 3] = fma(c3, target.alpha, target.addend[from + 3]);
  }

  @Override
  public void multiplyRow(
      int depth, double[] a, int aAt, double[] b, int bAt, double[] sums, int at) {
    double c0 = 0, c1 = 0, c2 = 0, c3 = 0;
    for (int p = 0; p < depth; p++) {
      double x = a[aAt + p];
      c0 = fma(x, b[bAt + p * COLUMNS], c0);
      c1 = fma(x, b[bAt + p * COLUMNS + 1], c1);
      c2 = fma(x, b[bAt + p * COLUMNS + 2], c2);
      c3 = fma(x, b[bAt + p * COLUMNS + 3], c3);
    }
    sums[at] = c0;
    sums[at + 1] = c1;
    sums[at + 2] = c2;
    sums[at + 3] = c3;
  }

  @Override
  public void copyPanel(double[] b, int from, int stride, int rows, double[] panel, int to) {
    Blocks.copy(b, from, stride, panel, to, Panels.WIDTH, rows, Panels.WIDTH);
  }
}
