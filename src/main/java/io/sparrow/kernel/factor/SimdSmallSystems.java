package io.sparrow.kernel.factor;

import static io.sparrow.kernel.dispatch.Simd.LANES;
import static io.sparrow.kernel.dispatch.Simd.SPECIES;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;

/** {@link SmallSystems} on the Vector API, for CPUs with FMA. */
@SuppressWarnings("serial")
final class SimdSmallSystems extends SmallSystems {
  @Override
  public void solve(double[] systems, int size) {
    for (int lane = 0; lane < BATCH; lane += LANES) {
      factor(systems, lane, size);
      substituteBack(systems, lane, size);
    }
  }

  /** Treating the right-hand side as one more row does the forward substitution. */
  private static void factor(double[] systems, int lane, int size) {
    for (int j = 0; j < size; j++) {
      int top = at(j, 0) + lane;
      int span = j * BATCH;
      for (int i = j, row = top; i <= size; i++, row += i * BATCH) {
        DoubleVector sum = DoubleVector.zero(SPECIES);
        for (int k = 0; k < span; k += BATCH) {
          sum = fromArray(SPECIES, systems, row + k).fma(fromArray(SPECIES, systems, top + k), sum);
        }
        DoubleVector left = fromArray(SPECIES, systems, row + span).sub(sum);
        if (i == j) {
          broadcast(SPECIES, 1.0).div(left.sqrt()).intoArray(systems, row + span);
        } else {
          left.mul(fromArray(SPECIES, systems, top + span)).intoArray(systems, row + span);
        }
      }
    }
  }

  private static void substituteBack(double[] systems, int lane, int size) {
    int side = at(size, 0) + lane;
    for (int j = size - 1; j >= 0; j--) {
      int row = at(j, 0) + lane;
      int span = j * BATCH;
      DoubleVector solved =
          fromArray(SPECIES, systems, side + span).mul(fromArray(SPECIES, systems, row + span));
      solved.intoArray(systems, side + span);
      for (int k = 0; k < span; k += BATCH) {
        fromArray(SPECIES, systems, side + k)
            .sub(solved.mul(fromArray(SPECIES, systems, row + k)))
            .intoArray(systems, side + k);
      }
    }
  }
}
