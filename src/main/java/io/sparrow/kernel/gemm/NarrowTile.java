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

/** Six rows by two vectors, for CPUs with 16 vector registers and FMA. */
@SuppressWarnings("serial")
final class NarrowTile extends OutOfLine implements Tile {

  @Override
  public void multiply(int depth, double[] a, double[] b, int bAt, TileOutput target, int at) {
    DoubleVector zero = DoubleVector.zero(SPECIES);
    DoubleVector c00 = zero, c01 = zero;
    DoubleVector c10 = zero, c11 = zero;
    DoubleVector c20 = zero, c21 = zero;
    DoubleVector c30 = zero, c31 = zero;
    DoubleVector c40 = zero, c41 = zero;
    DoubleVector c50 = zero, c51 = zero;
    // Counting along B keeps a bounds check on A in the loop. Without that check C2 loads all six
    // values of A first, runs out of registers, and halves the speed.
    for (int q = bAt, p = 0; q < bAt + depth * TILE_COLUMNS; q += TILE_COLUMNS, p++) {
      DoubleVector b0 = fromArray(SPECIES, b, q);
      DoubleVector b1 = fromArray(SPECIES, b, q + LANES);
      DoubleVector x = broadcast(SPECIES, a[p]);
      c00 = x.fma(b0, c00);
      c01 = x.fma(b1, c01);
      x = broadcast(SPECIES, a[p + STRIP]);
      c10 = x.fma(b0, c10);
      c11 = x.fma(b1, c11);
      x = broadcast(SPECIES, a[p + 2 * STRIP]);
      c20 = x.fma(b0, c20);
      c21 = x.fma(b1, c21);
      x = broadcast(SPECIES, a[p + 3 * STRIP]);
      c30 = x.fma(b0, c30);
      c31 = x.fma(b1, c31);
      x = broadcast(SPECIES, a[p + 4 * STRIP]);
      c40 = x.fma(b0, c40);
      c41 = x.fma(b1, c41);
      x = broadcast(SPECIES, a[p + 5 * STRIP]);
      c50 = x.fma(b0, c50);
      c51 = x.fma(b1, c51);
    }
    DoubleVector alpha = broadcast(SPECIES, target.alpha);
    double[] c = target.values, old = target.addend;
    int stride = target.stride, oldStride = target.addendStride, from = at & target.addendMask;
    c00.fma(alpha, fromArray(SPECIES, old, from)).intoArray(c, at);
    c01.fma(alpha, fromArray(SPECIES, old, from + LANES)).intoArray(c, at + LANES);
    at += stride;
    from += oldStride;
    c10.fma(alpha, fromArray(SPECIES, old, from)).intoArray(c, at);
    c11.fma(alpha, fromArray(SPECIES, old, from + LANES)).intoArray(c, at + LANES);
    at += stride;
    from += oldStride;
    c20.fma(alpha, fromArray(SPECIES, old, from)).intoArray(c, at);
    c21.fma(alpha, fromArray(SPECIES, old, from + LANES)).intoArray(c, at + LANES);
    at += stride;
    from += oldStride;
    c30.fma(alpha, fromArray(SPECIES, old, from)).intoArray(c, at);
    c31.fma(alpha, fromArray(SPECIES, old, from + LANES)).intoArray(c, at + LANES);
    at += stride;
    from += oldStride;
    c40.fma(alpha, fromArray(SPECIES, old, from)).intoArray(c, at);
    c41.fma(alpha, fromArray(SPECIES, old, from + LANES)).intoArray(c, at + LANES);
    at += stride;
    from += oldStride;
    c50.fma(alpha, fromArray(SPECIES, old, from)).intoArray(c, at);
    c51.fma(alpha, fromArray(SPECIES, old, from + LANES)).intoArray(c, at + LANES);
  }
}
