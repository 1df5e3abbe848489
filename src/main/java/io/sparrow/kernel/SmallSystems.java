package io.sparrow.kernel;

/** Many small least-squares problems, each over a few rows picked from one table. */
public interface SmallSystems {
  SmallSystems OPS = Dispatch.VECTOR ? new SimdSmallSystems() : new ScalarSmallSystems();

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
}
