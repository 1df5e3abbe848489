// Also derived in single precision.
package io.sparrow.kernel.factor;

import io.sparrow.kernel.dispatch.Dispatch;
import io.sparrow.kernel.dispatch.Drill;
import io.sparrow.kernel.dispatch.KernelFamily;
import io.sparrow.kernel.dispatch.Lanes;
import io.sparrow.kernel.dispatch.OutOfLine;
import io.sparrow.kernel.rows.Padding;
import io.sparrow.kernel.rows.Vectors;
import java.util.Arrays;

/** Applies a Householder reflector to four columns at once, which share its loads and the loop. */
@SuppressWarnings("serial")
public sealed class HouseholderKernels extends OutOfLine permits SimdHouseholderKernels {
  public static final KernelFamily<HouseholderKernels> FAMILY =
      new KernelFamily<>(
          new HouseholderKernels(),
          Dispatch.FUSED_VECTORS,
          () -> new SimdHouseholderKernels(),
          Drill.ofDoubles(HouseholderKernels::drill));

  public static final int COLUMNS = 4;

  /** The length of the scratch. */
  public static final int SCRATCH = COLUMNS * Padding.LINE;

  HouseholderKernels() {}

  /** x ← x − τ·(vᵀx)·v for four runs x, {@code stride} apart; the length is a multiple of 8. */
  public void reflect(
      double tau,
      double[] v,
      int vAt,
      double[] x,
      int at,
      int stride,
      int length,
      double[] scratch) {
    for (int column = 0; column < COLUMNS; column++, at += stride) {
      Vectors.ops().addScaled(-tau * Lanes.dot(v, vAt, x, at, length, 1), v, vAt, x, at, length);
    }
  }

  public static HouseholderKernels ops() {
    return FAMILY.current();
  }

  private double drill(double[] data, int size) {
    reflect(0.01, data, 1000, data, 100, 200, Padding.LINE * (1 + size), data);
    Arrays.fill(data, 0, SCRATCH, 0);
    return 0;
  }
}
