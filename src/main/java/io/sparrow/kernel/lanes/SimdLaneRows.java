package io.sparrow.kernel.lanes;

import static io.sparrow.kernel.dispatch.Simd.LANES;
import static io.sparrow.kernel.dispatch.Simd.SPECIES;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.VectorOperators.OR;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * {@link LaneRows} on the Vector API, for CPUs with FMA. The loops along a vector are so short that
 * starting one costs as much as running it, so each serves several vectors of lanes.
 */
@SuppressWarnings("serial")
final class SimdLaneRows extends LaneRows {
  private static final VectorSpecies<Long> LONGS = SPECIES.withLanes(long.class);

  @Override
  public void addProduct(
      double[] weights, int height, int length, double[] block, int x, int y, int lanes) {
    for (int i = 0; i < height; i++) {
      for (int lane = 0; lane < lanes; lane += 4 * LANES) {
        int to = y + i * WIDTH + lane;
        DoubleVector sum0 = fromArray(SPECIES, block, to);
        DoubleVector sum1 = fromArray(SPECIES, block, to + LANES);
        DoubleVector sum2 = fromArray(SPECIES, block, to + 2 * LANES);
        DoubleVector sum3 = fromArray(SPECIES, block, to + 3 * LANES);
        for (int j = 0, from = x + lane; j < length; j++, from += WIDTH) {
          DoubleVector weight = broadcast(SPECIES, weights[i * length + j]);
          sum0 = weight.fma(fromArray(SPECIES, block, from), sum0);
          sum1 = weight.fma(fromArray(SPECIES, block, from + LANES), sum1);
          sum2 = weight.fma(fromArray(SPECIES, block, from + 2 * LANES), sum2);
          sum3 = weight.fma(fromArray(SPECIES, block, from + 3 * LANES), sum3);
        }
        sum0.intoArray(block, to);
        sum1.intoArray(block, to + LANES);
        sum2.intoArray(block, to + 2 * LANES);
        sum3.intoArray(block, to + 3 * LANES);
      }
    }
  }

  @Override
  public void subtractScaled(double[] block, int factor, int x, int y, int length, int lanes) {
    for (int i = 0; i < length * WIDTH; i += WIDTH) {
      for (int lane = 0; lane < lanes; lane += LANES) {
        fromArray(SPECIES, block, factor + lane)
            .neg()
            .fma(fromArray(SPECIES, block, x + i + lane), fromArray(SPECIES, block, y + i + lane))
            .intoArray(block, y + i + lane);
      }
    }
  }

  @Override
  public void orthogonalise(
      double[] block, int y, int length, int directions, int count, int weights, int lanes) {
    int span = length * WIDTH;
    for (int k = 0, x = directions; k < count; k++, x += span + WIDTH) {
      weigh(block, x, y, span, weights + k * WIDTH, lanes);
      subtractScaled(block, weights + k * WIDTH, x, y, length, lanes);
    }
    measure(block, y, span, lanes);
  }

  private static void weigh(double[] block, int x, int y, int span, int weights, int lanes) {
    DoubleVector least = broadcast(SPECIES, Double.MIN_NORMAL);
    for (int lane = 0; lane < lanes; lane += 4 * LANES) {
      DoubleVector sum0 = DoubleVector.zero(SPECIES), sum1 = sum0, sum2 = sum0, sum3 = sum0;
      for (int i = lane; i < span; i += WIDTH) {
        sum0 = fromArray(SPECIES, block, x + i).fma(fromArray(SPECIES, block, y + i), sum0);
        sum1 =
            fromArray(SPECIES, block, x + i + LANES)
                .fma(fromArray(SPECIES, block, y + i + LANES), sum1);
        sum2 =
            fromArray(SPECIES, block, x + i + 2 * LANES)
                .fma(fromArray(SPECIES, block, y + i + 2 * LANES), sum2);
        sum3 =
            fromArray(SPECIES, block, x + i + 3 * LANES)
                .fma(fromArray(SPECIES, block, y + i + 3 * LANES), sum3);
      }
      DoubleVector norm0 = fromArray(SPECIES, block, x + span + lane);
      DoubleVector norm1 = fromArray(SPECIES, block, x + span + lane + LANES);
      DoubleVector norm2 = fromArray(SPECIES, block, x + span + lane + 2 * LANES);
      DoubleVector norm3 = fromArray(SPECIES, block, x + span + lane + 3 * LANES);
      sum0.div(norm0.fma(norm0, least)).intoArray(block, weights + lane);
      sum1.div(norm1.fma(norm1, least)).intoArray(block, weights + lane + LANES);
      sum2.div(norm2.fma(norm2, least)).intoArray(block, weights + lane + 2 * LANES);
      sum3.div(norm3.fma(norm3, least)).intoArray(block, weights + lane + 3 * LANES);
    }
  }

  private static void measure(double[] block, int y, int span, int lanes) {
    for (int lane = 0; lane < lanes; lane += 4 * LANES) {
      DoubleVector sum0 = DoubleVector.zero(SPECIES), sum1 = sum0, sum2 = sum0, sum3 = sum0;
      for (int i = lane; i < span; i += WIDTH) {
        DoubleVector y0 = fromArray(SPECIES, block, y + i);
        DoubleVector y1 = fromArray(SPECIES, block, y + i + LANES);
        DoubleVector y2 = fromArray(SPECIES, block, y + i + 2 * LANES);
        DoubleVector y3 = fromArray(SPECIES, block, y + i + 3 * LANES);
        sum0 = y0.fma(y0, sum0);
        sum1 = y1.fma(y1, sum1);
        sum2 = y2.fma(y2, sum2);
        sum3 = y3.fma(y3, sum3);
      }
      sum0.sqrt().intoArray(block, y + span + lane);
      sum1.sqrt().intoArray(block, y + span + lane + LANES);
      sum2.sqrt().intoArray(block, y + span + lane + 2 * LANES);
      sum3.sqrt().intoArray(block, y + span + lane + 3 * LANES);
    }
  }

  @Override
  public void strongest(
      double[] atoms, int count, int length, double[] block, int x, int keys, int lanes) {
    LongVector magnitude = LongVector.broadcast(LONGS, Long.MAX_VALUE & ~TAG);
    for (int lane = 0; lane < lanes; lane += 2 * LANES) {
      LongVector bestA = LongVector.zero(LONGS), bestB = bestA;
      for (int atom = 0; atom < count; atom += GROUP) {
        DoubleVector a0 = DoubleVector.zero(SPECIES), a1 = a0, a2 = a0, a3 = a0;
        DoubleVector b0 = a0, b1 = a0, b2 = a0, b3 = a0;
        for (int at = atom * length, from = x + lane;
            at < (atom + GROUP) * length;
            at += GROUP, from += WIDTH) {
          DoubleVector a = fromArray(SPECIES, block, from);
          DoubleVector b = fromArray(SPECIES, block, from + LANES);
          DoubleVector value = broadcast(SPECIES, atoms[at]);
          a0 = value.fma(a, a0);
          b0 = value.fma(b, b0);
          value = broadcast(SPECIES, atoms[at + 1]);
          a1 = value.fma(a, a1);
          b1 = value.fma(b, b1);
          value = broadcast(SPECIES, atoms[at + 2]);
          a2 = value.fma(a, a2);
          b2 = value.fma(b, b2);
          value = broadcast(SPECIES, atoms[at + 3]);
          a3 = value.fma(a, a3);
          b3 = value.fma(b, b3);
        }
        LongVector tag = LongVector.broadcast(LONGS, TAG - atom);
        bestA = bestA.max(a0.reinterpretAsLongs().and(magnitude).lanewise(OR, tag));
        bestB = bestB.max(b0.reinterpretAsLongs().and(magnitude).lanewise(OR, tag));
        tag = LongVector.broadcast(LONGS, TAG - atom - 1);
        bestA = bestA.max(a1.reinterpretAsLongs().and(magnitude).lanewise(OR, tag));
        bestB = bestB.max(b1.reinterpretAsLongs().and(magnitude).lanewise(OR, tag));
        tag = LongVector.broadcast(LONGS, TAG - atom - 2);
        bestA = bestA.max(a2.reinterpretAsLongs().and(magnitude).lanewise(OR, tag));
        bestB = bestB.max(b2.reinterpretAsLongs().and(magnitude).lanewise(OR, tag));
        tag = LongVector.broadcast(LONGS, TAG - atom - 3);
        bestA = bestA.max(a3.reinterpretAsLongs().and(magnitude).lanewise(OR, tag));
        bestB = bestB.max(b3.reinterpretAsLongs().and(magnitude).lanewise(OR, tag));
      }
      bestA.reinterpretAsDoubles().intoArray(block, keys + lane);
      bestB.reinterpretAsDoubles().intoArray(block, keys + lane + LANES);
    }
  }
}
