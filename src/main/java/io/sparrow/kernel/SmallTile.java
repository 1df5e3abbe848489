package io.sparrow.kernel;

/** A {@link Tile} that can also read A and B where they lie, for products too small to pack. */
interface SmallTile extends Tile {
  SmallTile BEST = Dispatch.VECTOR ? new SimdSmallTile() : new ScalarTile();

  void multiply(
      int depth,
      double[] a,
      int aAt,
      int aStride,
      double[] b,
      int bAt,
      int bStride,
      Target target,
      int at);

  /** sums ← a·B, for one row and {@link Panels#SWEEP} columns of the panels from {@code bAt} on. */
  void multiplyRow(int depth, double[] a, int aAt, double[] b, int bAt, double[] sums, int at);

  /** Copies rows of B, one panel wide, to lie one after another. */
  void copyPanel(double[] b, int from, int stride, int rows, double[] panel, int to);
}
