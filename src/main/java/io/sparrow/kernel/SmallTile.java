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

  /** Deals a row of B out to whole panels, which lie {@code panelSize} apart. */
  void spread(double[] b, int from, int columns, double[] panels, int to, int panelSize);
}
