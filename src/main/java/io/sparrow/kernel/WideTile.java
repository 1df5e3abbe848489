package io.sparrow.kernel;

import static io.sparrow.kernel.Simd.LANES;
import static io.sparrow.kernel.Simd.SPECIES;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;

/** Six rows by four vectors, for CPUs with 32 vector registers and FMA. */
final class WideTile implements Tile {
  private static final int COLUMNS = 4 * LANES;

  @Override
  public int rows() {
    return 6;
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
    int a0 = aAt,
        a1 = a0 + aStride,
        a2 = a1 + aStride,
        a3 = a2 + aStride,
        a4 = a3 + aStride,
        a5 = a4 + aStride;
    DoubleVector zero = DoubleVector.zero(SPECIES);
    DoubleVector c00 = zero, c01 = zero, c02 = zero, c03 = zero;
    DoubleVector c10 = zero, c11 = zero, c12 = zero, c13 = zero;
    DoubleVector c20 = zero, c21 = zero, c22 = zero, c23 = zero;
    DoubleVector c30 = zero, c31 = zero, c32 = zero, c33 = zero;
    DoubleVector c40 = zero, c41 = zero, c42 = zero, c43 = zero;
    DoubleVector c50 = zero, c51 = zero, c52 = zero, c53 = zero;
    for (int p = 0; p < depth; p++) {
      DoubleVector b0 = fromArray(SPECIES, b, bAt + p * COLUMNS);
      DoubleVector b1 = fromArray(SPECIES, b, bAt + p * COLUMNS + LANES);
      DoubleVector b2 = fromArray(SPECIES, b, bAt + p * COLUMNS + 2 * LANES);
      DoubleVector b3 = fromArray(SPECIES, b, bAt + p * COLUMNS + 3 * LANES);
      DoubleVector x = broadcast(SPECIES, a[a0 + p]);
      c00 = x.fma(b0, c00);
      c01 = x.fma(b1, c01);
      c02 = x.fma(b2, c02);
      c03 = x.fma(b3, c03);
      x = broadcast(SPECIES, a[a1 + p]);
      c10 = x.fma(b0, c10);
      c11 = x.fma(b1, c11);
      c12 = x.fma(b2, c12);
      c13 = x.fma(b3, c13);
      x = broadcast(SPECIES, a[a2 + p]);
      c20 = x.fma(b0, c20);
      c21 = x.fma(b1, c21);
      c22 = x.fma(b2, c22);
      c23 = x.fma(b3, c23);
      x = broadcast(SPECIES, a[a3 + p]);
      c30 = x.fma(b0, c30);
      c31 = x.fma(b1, c31);
      c32 = x.fma(b2, c32);
      c33 = x.fma(b3, c33);
      x = broadcast(SPECIES, a[a4 + p]);
      c40 = x.fma(b0, c40);
      c41 = x.fma(b1, c41);
      c42 = x.fma(b2, c42);
      c43 = x.fma(b3, c43);
      x = broadcast(SPECIES, a[a5 + p]);
      c50 = x.fma(b0, c50);
      c51 = x.fma(b1, c51);
      c52 = x.fma(b2, c52);
      c53 = x.fma(b3, c53);
    }
    c00.add(fromArray(SPECIES, c, cAt)).intoArray(c, cAt);
    c01.add(fromArray(SPECIES, c, cAt + LANES)).intoArray(c, cAt + LANES);
    c02.add(fromArray(SPECIES, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
    c03.add(fromArray(SPECIES, c, cAt + 3 * LANES)).intoArray(c, cAt + 3 * LANES);
    cAt += cStride;
    c10.add(fromArray(SPECIES, c, cAt)).intoArray(c, cAt);
    c11.add(fromArray(SPECIES, c, cAt + LANES)).intoArray(c, cAt + LANES);
    c12.add(fromArray(SPECIES, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
    c13.add(fromArray(SPECIES, c, cAt + 3 * LANES)).intoArray(c, cAt + 3 * LANES);
    cAt += cStride;
    c20.add(fromArray(SPECIES, c, cAt)).intoArray(c, cAt);
    c21.add(fromArray(SPECIES, c, cAt + LANES)).intoArray(c, cAt + LANES);
    c22.add(fromArray(SPECIES, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
    c23.add(fromArray(SPECIES, c, cAt + 3 * LANES)).intoArray(c, cAt + 3 * LANES);
    cAt += cStride;
    c30.add(fromArray(SPECIES, c, cAt)).intoArray(c, cAt);
    c31.add(fromArray(SPECIES, c, cAt + LANES)).intoArray(c, cAt + LANES);
    c32.add(fromArray(SPECIES, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
    c33.add(fromArray(SPECIES, c, cAt + 3 * LANES)).intoArray(c, cAt + 3 * LANES);
    cAt += cStride;
    c40.add(fromArray(SPECIES, c, cAt)).intoArray(c, cAt);
    c41.add(fromArray(SPECIES, c, cAt + LANES)).intoArray(c, cAt + LANES);
    c42.add(fromArray(SPECIES, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
    c43.add(fromArray(SPECIES, c, cAt + 3 * LANES)).intoArray(c, cAt + 3 * LANES);
    cAt += cStride;
    c50.add(fromArray(SPECIES, c, cAt)).intoArray(c, cAt);
    c51.add(fromArray(SPECIES, c, cAt + LANES)).intoArray(c, cAt + LANES);
    c52.add(fromArray(SPECIES, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
    c53.add(fromArray(SPECIES, c, cAt + 3 * LANES)).intoArray(c, cAt + 3 * LANES);
  }
}
