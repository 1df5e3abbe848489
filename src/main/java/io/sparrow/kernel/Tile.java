package io.sparrow.kernel;

/**
 * The register tile at the centre of a matrix product: C ← C + A·B.
 *
 * <pre>
 *                    B: depth × columns(), packed row after row
 *                    b0 b1 b2 b3
 *                    b4 b5 b6 b7
 *   A: rows() × depth, in place   C: rows() × columns(), in place
 *   a a a a a …      c  c  c  c
 *   a a a a a …      c  c  c  c
 * </pre>
 *
 * Each entry's products are summed from zero in the order of the depth, then added to C, so a row's
 * result does not depend on the rows around it.
 */
interface Tile {
  Tile BEST =
      !Dispatch.VECTOR
          ? new ScalarTile()
          : Dispatch.BITS == 512 && Dispatch.FUSED ? new WideTile() : new NarrowTile();

  int rows();

  int columns();

  void addProduct(
      int depth,
      double[] a,
      int aAt,
      int aStride,
      double[] b,
      int bAt,
      double[] c,
      int cAt,
      int cStride);
}
