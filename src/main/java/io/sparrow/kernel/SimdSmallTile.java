package io.sparrow.kernel;

import static io.sparrow.kernel.Simd.LANES;
import static io.sparrow.kernel.Simd.SPECIES;
import static io.sparrow.kernel.Simd.fma;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;

/** Four rows by two vectors. It is also the packed tile of CPUs without FMA. */
final class SimdSmallTile implements SmallTile {
  @Override
  public int rows() {
    return 4;
  }

  @Override
  public int columns() {
    return 2 * LANES;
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
    int a1 = aAt + aStride, a2 = a1 + aStride, a3 = a2 + aStride;
    DoubleVector zero = DoubleVector.zero(SPECIES);
    DoubleVector c00 = zero, c01 = zero;
    DoubleVector c10 = zero, c11 = zero;
    DoubleVector c20 = zero, c21 = zero;
    DoubleVector c30 = zero, c31 = zero;
    for (int p = 0; p < depth; p++, bAt += bStride) {
      DoubleVector b0 = fromArray(SPECIES, b, bAt);
      DoubleVector b1 = fromArray(SPECIES, b, bAt + LANES);
      DoubleVector x = broadcast(SPECIES, a[aAt + p]);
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
    DoubleVector alpha = broadcast(SPECIES, target.alpha);
    double[] c = target.values, old = target.addend;
    int stride = target.stride, oldStride = target.addendStride, from = at & target.addendMask;
    fma(c00, alpha, fromArray(SPECIES, old, from)).intoArray(c, at);
    fma(c01, alpha, fromArray(SPECIES, old, from + LANES)).intoArray(c, at + LANES);
    at += stride;
    from += oldStride;
    fma(c10, alpha, fromArray(SPECIES, old, from)).intoArray(c, at);
    fma(c11, alpha, fromArray(SPECIES, old, from + LANES)).intoArray(c, at + LANES);
    at += stride;
    from += oldStride;
    fma(c20, alpha, fromArray(SPECIES, old, from)).intoArray(c, at);
    fma(c21, alpha, fromArray(SPECIES, old, from + LANES)).intoArray(c, at + LANES);
    at += stride;
    from += oldStride;
    fma(c30, alpha, fromArray(SPECIES, old, from)).intoArray(c, at);
    fma(c31, alpha, fromArray(SPECIES, old, from + LANES)).intoArray(c, at + LANES);
  }

  @Override
  public void multiply(int depth, double[] a, double[] b, int bAt, Target target, int at) {
    multiply(depth, a, 0, STRIP, b, bAt, 2 * LANES, target, at);
  }

  @Override
  public void multiplyRow(
      int depth, double[] a, int aAt, double[] b, int bAt, double[] sums, int at) {
    // The last two vectors are the rest of a wide panel, or the next narrow one.
    int second = bAt + (Panels.WIDTH == 4 * LANES ? 2 * LANES : depth * Panels.WIDTH);
    DoubleVector zero = DoubleVector.zero(SPECIES);
    DoubleVector c0 = zero, c1 = zero, c2 = zero, c3 = zero;
    for (int p = 0; p < depth; p++) {
      DoubleVector x = broadcast(SPECIES, a[aAt + p]);
      c0 = fma(x, fromArray(SPECIES, b, bAt + p * Panels.WIDTH), c0);
      c1 = fma(x, fromArray(SPECIES, b, bAt + p * Panels.WIDTH + LANES), c1);
      c2 = fma(x, fromArray(SPECIES, b, second + p * Panels.WIDTH), c2);
      c3 = fma(x, fromArray(SPECIES, b, second + p * Panels.WIDTH + LANES), c3);
    }
    c0.intoArray(sums, at);
    c1.intoArray(sums, at + LANES);
    c2.intoArray(sums, at + 2 * LANES);
    c3.intoArray(sums, at + 3 * LANES);
  }

  @Override
  public void copyPanel(double[] b, int from, int stride, int rows, double[] panel, int to) {
    for (int i = 0; i < rows; i++, from += stride, to += Panels.WIDTH) {
      fromArray(SPECIES, b, from).intoArray(panel, to);
      fromArray(SPECIES, b, from + LANES).intoArray(panel, to + LANES);
      if (Panels.WIDTH == 4 * LANES) {
        fromArray(SPECIES, b, from + 2 * LANES).intoArray(panel, to + 2 * LANES);
        fromArray(SPECIES, b, from + 3 * LANES).intoArray(panel, to + 3 * LANES);
      }
    }
  }
}
