package io.sparrow.kernel;

/**
 * The register tile at the centre of a matrix product: C ← α·A·B + addend.
 *
 * <pre>
 *                              B: a panel, depth × columns(), packed row after row
 *                              b0 b1 b2 b3
 *                              b4 b5 b6 b7
 *                              …
 *   A: a strip, rows() × depth,
 *   its rows STRIP apart       C: rows() × columns(), in place
 *   a a a a a …                c  c  c  c
 *   a a a a a …                c  c  c  c
 * </pre>
 *
 * Every tile sums an entry's products from zero, in the order of the depth. So the result does not
 * depend on which tile computes it, or on the rows and columns around it.
 */
interface Tile {
  /** A constant, so that one register addresses all rows; the 8 spreads them over cache sets. */
  int STRIP = Panels.DEPTH + 8;

  Tile BEST =
      !Dispatch.VECTOR || !Dispatch.FUSED
          ? SmallTile.BEST
          : Dispatch.BITS == 512 ? new WideTile() : new NarrowTile();

  int rows();

  int columns();

  void multiply(int depth, double[] a, double[] b, int bAt, Target target, int at);
}
