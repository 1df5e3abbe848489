package io.sparrow.kernel.factor;

import static io.sparrow.kernel.factor.Triangles.BATCH;
import static io.sparrow.kernel.factor.Triangles.at;

import io.sparrow.kernel.dispatch.Dispatch;
import io.sparrow.kernel.dispatch.KernelFamily;
import io.sparrow.kernel.dispatch.OutOfLine;
import java.util.Arrays;

/** Many small positive definite systems, one in each lane. */
@SuppressWarnings("serial")
public sealed class SmallSystems extends OutOfLine permits SimdSmallSystems {
  public static final KernelFamily<SmallSystems> FAMILY =
      new KernelFamily<>(
          new SmallSystems(),
          Dispatch.FUSED_VECTORS,
          () -> new SimdSmallSystems(),
          SmallSystems::drill);

  SmallSystems() {}

  /**
   * Solves a batch of symmetric systems by Cholesky's method, in place. Rows below {@code size}
   * hold the lower triangles, and row {@code size} the right-hand sides, which become the
   * solutions. A diagonal entry becomes 1 / √pivot, so it is huge or NaN where a system is not
   * safely positive definite.
   */
  public void solve(double[] systems, int size) {
    for (int j = 0; j < size; j++) {
      int top = at(j, 0);
      int span = j * BATCH;
      for (int i = j, row = top; i <= size; i++, row += i * BATCH) {
        for (int lane = 0; lane < BATCH; lane++) {
          double sum = 0;
          for (int k = lane; k < span; k += BATCH) {
            sum = Dispatch.fma(systems[row + k], systems[top + k], sum);
          }
          double left = systems[row + span + lane] - sum;
          systems[row + span + lane] =
              i == j ? 1 / Math.sqrt(left) : left * systems[top + span + lane];
        }
      }
    }
    int side = at(size, 0);
    for (int j = size - 1; j >= 0; j--) {
      int row = at(j, 0);
      int span = j * BATCH;
      for (int lane = 0; lane < BATCH; lane++) {
        double solved = systems[side + span + lane] *= systems[row + span + lane];
        for (int k = lane; k < span; k += BATCH) {
          systems[side + k] -= solved * systems[row + k];
        }
      }
    }
  }

  public static SmallSystems ops() {
    return FAMILY.current();
  }

  private double drill(double[] data, int size) {
    for (int i = 0; i < size; i++) {
      Arrays.fill(data, at(i, i), at(i, i) + BATCH, size);
    }
    solve(data, size);
    return 0;
  }
}
