// Also derived in single precision.
package io.sparrow.kernel.pursuit;

import static io.sparrow.kernel.dispatch.Simd.LANES;
import static io.sparrow.kernel.dispatch.Simd.SPECIES;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.OR;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** {@link Pursuit} on the Vector API, for CPUs with FMA. */
@SuppressWarnings("serial")
final class SimdPursuit extends Pursuit {
  private static final VectorSpecies<Long /* float: Integer */> KEYS =
      SPECIES.withLanes(long /* float: int */.class);
  private static final long /* float: int */ MAGNITUDE = Long /* float: Integer */.MAX_VALUE;
  private static final long /* float: int */[] POSITIONS = {
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25,
    26, 27, 28, 29, 30, 31
  };

  /**
   * Magnitudes order as their bits do. With its last few bits replaced by a countdown of the
   * position, the largest key names the winner: no second pass, and no branch to mispredict. Floats
   * also keep the largest magnitudes whole, and look again if the winner falls short.
   */
  @Override
  public int strongest(double[] values, int at, int length) {
    int last = positionBits(length);
    LongVector magnitude = LongVector.broadcast(KEYS, MAGNITUDE & ~last);
    LongVector unsigned = LongVector.broadcast(KEYS, MAGNITUDE);
    LongVector tops = LongVector.zero(KEYS);
    LongVector step = LongVector.broadcast(KEYS, 2 * LANES);
    LongVector evenTags =
        LongVector.broadcast(KEYS, last).sub(LongVector.fromArray(KEYS, POSITIONS, 0));
    LongVector oddTags =
        LongVector.broadcast(KEYS, last).sub(LongVector.fromArray(KEYS, POSITIONS, LANES));
    LongVector even = evenTags, odd = oddTags;
    for (int j = 0; j < length; j += 2 * LANES) {
      LongVector b0 = fromArray(SPECIES, values, at + j).reinterpretAsLongs();
      LongVector b1 = fromArray(SPECIES, values, at + j + LANES).reinterpretAsLongs();
      even = even.max(b0.and(magnitude).lanewise(OR, evenTags));
      odd = odd.max(b1.and(magnitude).lanewise(OR, oddTags));
      if (!SPARES_BITS) {
        tops = tops.max(b0.and(unsigned).max(b1.and(unsigned)));
      }
      evenTags = evenTags.sub(step);
      oddTags = oddTags.sub(step);
    }
    LongVector keys = even.max(odd);
    // Only AVX-512 can reduce longs to their maximum; the keys order as doubles too.
    long key =
        LANES == 8 || !SPARES_BITS
            ? keys.reduceLanes(MAX)
            : Double.doubleToRawLongBits(keys.reinterpretAsDoubles().reduceLanes(MAX));
    int position = Math.min((int) ~key & last, length - 1);
    return SPARES_BITS
            || (Double.doubleToRawLongBits(values[at + position]) & MAGNITUDE)
                == tops.reduceLanes(MAX)
        ? position
        : scan(values, at, length);
  }

  /**
   * Takes the keys of {@link #strongest} while the correlations are still in registers. Floats take
   * a second pass, since with their extra work C2 gives up inlining here.
   */
  @Override
  public int advance(
      double[] gram,
      int gramAt,
      double[] weights,
      int weightsAt,
      int count,
      double scale,
      double step,
      double[] rows,
      int at,
      int length) {
    DoubleVector scales = broadcast(SPECIES, scale);
    DoubleVector steps = broadcast(SPECIES, -step);
    int last = positionBits(length);
    LongVector magnitude = LongVector.broadcast(KEYS, MAGNITUDE & ~last);
    LongVector lanes = LongVector.broadcast(KEYS, LANES);
    LongVector tags =
        LongVector.broadcast(KEYS, last).sub(LongVector.fromArray(KEYS, POSITIONS, 0));
    LongVector keys = tags;
    for (int j = 0; j < length; j += 4 * LANES) {
      DoubleVector u0 = fromArray(SPECIES, gram, gramAt + j);
      DoubleVector u1 = fromArray(SPECIES, gram, gramAt + j + LANES);
      DoubleVector u2 = fromArray(SPECIES, gram, gramAt + j + 2 * LANES);
      DoubleVector u3 = fromArray(SPECIES, gram, gramAt + j + 3 * LANES);
      int row = at + length + j;
      for (int i = 0; i < count; i++, row += length) {
        DoubleVector weight = broadcast(SPECIES, weights[weightsAt + i]);
        u0 = weight.fma(fromArray(SPECIES, rows, row), u0);
        u1 = weight.fma(fromArray(SPECIES, rows, row + LANES), u1);
        u2 = weight.fma(fromArray(SPECIES, rows, row + 2 * LANES), u2);
        u3 = weight.fma(fromArray(SPECIES, rows, row + 3 * LANES), u3);
      }
      u0 = u0.mul(scales);
      u1 = u1.mul(scales);
      u2 = u2.mul(scales);
      u3 = u3.mul(scales);
      u0.intoArray(rows, row);
      u1.intoArray(rows, row + LANES);
      u2.intoArray(rows, row + 2 * LANES);
      u3.intoArray(rows, row + 3 * LANES);
      int to = at + j;
      u0 = u0.fma(steps, fromArray(SPECIES, rows, to));
      u1 = u1.fma(steps, fromArray(SPECIES, rows, to + LANES));
      u2 = u2.fma(steps, fromArray(SPECIES, rows, to + 2 * LANES));
      u3 = u3.fma(steps, fromArray(SPECIES, rows, to + 3 * LANES));
      u0.intoArray(rows, to);
      u1.intoArray(rows, to + LANES);
      u2.intoArray(rows, to + 2 * LANES);
      u3.intoArray(rows, to + 3 * LANES);
      if (SPARES_BITS) {
        LongVector k0 = u0.reinterpretAsLongs().and(magnitude).lanewise(OR, tags);
        tags = tags.sub(lanes);
        LongVector k1 = u1.reinterpretAsLongs().and(magnitude).lanewise(OR, tags);
        tags = tags.sub(lanes);
        LongVector k2 = u2.reinterpretAsLongs().and(magnitude).lanewise(OR, tags);
        tags = tags.sub(lanes);
        LongVector k3 = u3.reinterpretAsLongs().and(magnitude).lanewise(OR, tags);
        tags = tags.sub(lanes);
        keys = keys.max(k0.max(k1).max(k2.max(k3)));
      }
    }
    if (!SPARES_BITS) {
      return strongest(rows, at, length);
    }
    // Asking the vector tells C2 its class. Else it needs a profile that a busy JVM may lack.
    long key =
        keys.length() == 8
            ? keys.reduceLanes(MAX)
            : Double.doubleToRawLongBits(keys.reinterpretAsDoubles().reduceLanes(MAX));
    return Math.min((int) ~key & last, length - 1);
  }
}
