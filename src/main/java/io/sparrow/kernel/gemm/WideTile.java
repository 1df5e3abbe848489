// Also derived in single precision.
package io.sparrow.kernel.gemm;

import static io.sparrow.kernel.dispatch.Simd.LANES;
import static io.sparrow.kernel.dispatch.Simd.SPECIES;
import static io.sparrow.kernel.gemm.Blocking.STRIP;
import static io.sparrow.kernel.gemm.Blocking.TILE_COLUMNS;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import io.sparrow.kernel.dispatch.OutOfLine;
import jdk.incubator.vector.DoubleVector;

/** Six rows by four vectors, for CPUs with 32 vector registers and FMA: AVX-512, NEON and SVE. */
@SuppressWarnings("serial")
final class WideTile extends OutOfLine implements Tile {

  @Override
  public void multiply(int depth, double[] a, double[] b, int bAt, TileOutput target, int at) {
    DoubleVector zero = DoubleVector.zero(SPECIES);
    DoubleVector c00 = zero, c01 = zero, c02 = zero, c03 = zero;
    DoubleVector c10 = zero, c11 = zero, c12 = zero, c13 = zero;
    DoubleVector c20 = zero, c21 = zero, c22 = zero, c23 = zero;
    DoubleVector c30 = zero, c31 = zero, c32 = zero, c33 = zero;
    DoubleVector c40 = zero, c41 = zero, c42 = zero, c43 = zero;
    DoubleVector c50 = zero, c51 = zero, c52 = zero, c53 = zero;
    for (int p = 0; p < depth; p++) {
      DoubleVector b0 = fromArray(SPECIES, b, bAt + p * TILE_COLUMNS);
      DoubleVector b1 = fromArray(SPECIES, b, bAt + p * TILE_COLUMNS + LANES);
      DoubleVector b2 = fromArray(SPECIES, b, bAt + p * TILE_COLUMNS + 2 * LANES);
      DoubleVector b3 = fromArray(SPECIES, b, bAt + p * TILE_COLUMNS + 3 * LANES);
      DoubleVector x = broadcast(SPECIES, a[p]);
      c00 = x.fma(b0, c00);
      c01 = x.fma(b1, c01);
      c02 = x.fma(b2, c02);
      c03 = x.fma(b3, c03);
      x = broadcast(SPECIES, a[p + STRIP]);
      c10 = x.fma(b0, c10);
      c11 = x.fma(b1, c11);
      c12 = x.fma(b2, c12);
      c13 = x.fma(b3, c13);
      x = broadcast(SPECIES, a[p + 2 * STRIP]);
      c20 = x.fma(b0, c20);
      c21 = x.fma(b1, c21);
      c22 = x.fma(b2, c22);
      c23 = x.fma(b3, c23);
      x = broadcast(SPECIES, a[p + 3 * STRIP]);
      c30 = x.fma(b0, c30);
      c31 = x.fma(b1, c31);
      c32 = x.fma(b2, c32);
      c33 = x.fma(b3, c33);
      x = broadcast(SPECIES, a[p + 4 * STRIP]);
      c40 = x.fma(b0, c40);
      c41 = x.fma(b1, c41);
      c42 = x.fma(b2, c42);
      c43 = x.fma(b3, c43);
      x = broadcast(SPECIES, a[p + 5 * STRIP]);
      c50 = x.fma(b0, c50);
      c51 = x.fma(b1, c51);
      c52 = x.fma(b2, c52);
      c53 = x.fma(b3, c53);
    }
    DoubleVector alpha = broadcast(SPECIES, target.alpha);
    double[] c = target.values, old = target.addend;
    int stride = target.stride, oldStride = target.addendStride, from = at & target.addendMask;
    c00.fma(alpha, fromArray(SPECIES, old, from)).intoArray(c, at);
    c01.fma(alpha, fromArray(SPECIES, old, from + LANES)).intoArray(c, at + LANES);
    c02.fma(alpha, fromArray(SPECIES, old, from + 2 * LANES)).intoArray(c, at + 2 * LANES);
    c03.fma(alpha, fromArray(SPECIES, old, from + 3 * LANES)).intoArray(c, at + 3 * LANES);
    at += stride;
    from += oldStride;
    c10.fma(alpha, fromArray(SPECIES, old, from)).intoArray(c, at);
    c11.fma(alpha, fromArray(SPECIES, old, from + LANES)).intoArray(c, at + LANES);
    c12.fma(alpha, fromArray(SPECIES, old, from + 2 * LANES)).intoArray(c, at + 2 * LANES);
    c13.fma(alpha, fromArray(SPECIES, old, from + 3 * LANES)).intoArray(c, at + 3 * LANES);
    at += stride;
    from += oldStride;
    c20.fma(alpha, fromArray(SPECIES, old, from)).intoArray(c, at);
    c21.fma(alpha, fromArray(SPECIES, old, from + LANES)).intoArray(c, at + LANES);
    c22.fma(alpha, fromArray(SPECIES, old, from + 2 * LANES)).intoArray(c, at + 2 * LANES);
    c23.fma(alpha, fromArray(SPECIES, old, from + 3 * LANES)).intoArray(c, at + 3 * LANES);
    at += stride;
    from += oldStride;
    c30.fma(alpha, fromArray(SPECIES, old, from)).intoArray(c, at);
    c31.fma(alpha, fromArray(SPECIES, old, from + LANES)).intoArray(c, at + LANES);
    c32.fma(alpha, fromArray(SPECIES, old, from + 2 * LANES)).intoArray(c, at + 2 * LANES);
    c33.fma(alpha, fromArray(SPECIES, old, from + 3 * LANES)).intoArray(c, at + 3 * LANES);
    at += stride;
    from += oldStride;
    c40.fma(alpha, fromArray(SPECIES, old, from)).intoArray(c, at);
    c41.fma(alpha, fromArray(SPECIES, old, from + LANES)).intoArray(c, at + LANES);
    c42.fma(alpha, fromArray(SPECIES, old, from + 2 * LANES)).intoArray(c, at + 2 * LANES);
    c43.fma(alpha, fromArray(SPECIES, old, from + 3 * LANES)).intoArray(c, at + 3 * LANES);
    at += stride;
    from += oldStride;
    c50.fma(alpha, fromArray(SPECIES, old, from)).intoArray(c, at);
    c51.fma(alpha, fromArray(SPECIES, old, from + LANES)).intoArray(c, at + LANES);
    c52.fma(alpha, fromArray(SPECIES, old, from + 2 * LANES)).intoArray(c, at + 2 * LANES);
    c53.fma(alpha, fromArray(SPECIES, old, from + 3 * LANES)).intoArray(c, at + 3 * LANES);
  }
}
