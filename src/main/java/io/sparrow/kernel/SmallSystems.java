package io.sparrow.kernel;

import java.util.Arrays;

/** Many small least-squares problems, each over a few rows picked from one table. */
public interface SmallSystems {
  Twins<SmallSystems> TWINS =
      new Twins<>(
          new ScalarSmallSystems(),
          Dispatch.FUSED_VECTORS,
          () -> new SimdSmallSystems(),
          SmallSystems::drill);

  /** How many systems are solved at once, one per lane. */
  int BATCH = 8;

  /** Where entry (row, column) of the first system is; those of the others follow it. */
  static int at(int row, int column) {
    return (row * (row + 1) / 2 + column) * BATCH;
  }

  /**
   * Solves a batch of symmetric systems by Cholesky's method, in place. Rows below {@code size}
   * hold the lower triangles, and row {@code size} the right-hand sides, which become the
   * solutions. A diagonal entry becomes 1 / √pivot, so it is huge or NaN where a system is not
   * safely positive definite.
   */
  void solve(double[] systems, int size);

  static SmallSystems ops() {
    return TWINS.current();
  }

  private double drill(double[] data, int size) {
    for (int i = 0; i < size; i++) {
      Arrays.fill(data, at(i, i), at(i, i) + BATCH, size);
    }
    solve(data, size);
    return 0;
  }
}
