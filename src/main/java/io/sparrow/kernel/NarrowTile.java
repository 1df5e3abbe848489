package io.sparrow.kernel;

import static io.sparrow.kernel.Simd.LANES;
import static io.sparrow.kernel.Simd.SPECIES;
import static io.sparrow.kernel.Simd.fma;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;

/** Four rows by two vectors, for CPUs with 16 vector registers. */
final class NarrowTile implements Tile {
  private static final int COLUMNS = 2 * LANES;

  @Override
  public int rows() {
    return 4;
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
    int a0 = aAt, a1 = a0 + aStride, a2 = a1 + aStride, a3 = a2 + aStride;
    DoubleVector zero = DoubleVector.zero(SPECIES);
    DoubleVector c00 = zero, c01 = zero;
    DoubleVector c10 = zero, c11 = zero;
    DoubleVector c20 = zero, c21 = zero;
    DoubleVector c30 = zero, c31 = zero;
    for (int p = 0; p < depth; p++) {
      DoubleVector b0 = fromArray(SPECIES, b, bAt + p * COLUMNS);
      DoubleVector b1 = fromArray(SPECIES, b, bAt + p * COLUMNS + LANES);
      DoubleVector x = broadcast(SPECIES, a[a0 + p]);
      c00 = fma(x, b0, c00);
      c01 = fma(x, b1, c01);
      x = broadcast(SPECIES, a[a1 + p]);
      c10 = fma(x, b0, c10);
      c11 = fma(x, b1, c11);
      x = broadcast(SPECIES, a[a2 + p]);
      c20 = fma(x, b0, c20);
      c21 = fma(x, b1, c21);
      x = broadcast(SPECIES, a[a3 + p]);
      c30 = fma(x, b0, c30);
      c31 = fma(x, b1, c31);
    }
    c00.add(fromArray(SPECIES, c, cAt)).intoArray(c, cAt);
    c01.add(fromArray(SPECIES, c, cAt + LANES)).intoArray(c, cAt + LANES);
    cAt += cStride;
    c10.add(fromArray(SPECIES, c, cAt)).intoArray(c, cAt);
    c11.add(fromArray(SPECIES, c, cAt + LANES)).intoArray(c, cAt + LANES);
    cAt += cStride;
    c20.add(fromArray(SPECIES, c, cAt)).intoArray(c, cAt);
    c21.add(fromArray(SPECIES, c, cAt + LANES)).intoArray(c, cAt + LANES);
    cAt += cStride;
    c30.add(fromArray(SPECIES, c, cAt)).intoArray(c, cAt);
    c31.add(fromArray(SPECIES, c, cAt + LANES)).intoArray(c, cAt + LANES);
  }
}
