package io.sparrow.learning.nmf;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.linalg.Matrix;

/** The step of coordinate descent that atoms and codes share, since each is a row of a factor. */
final class Pull {
  private Pull() {}

  /** Writes max(0, T_j − λ − Σ_{i≠j} S_ji·F_i): the best row j of a factor F ≥ 0, times S_jj. */
  static void into(
      double[] pull, Matrix products, Matrix targets, Matrix factor, int row, double lambda) {
    int length = factor.columns();
    ops().scale(-1, targets.array(), targets.rowStart(row), pull, 0, length);
    addRows(pull, products, factor, row, 0, row);
    addRows(pull, products, factor, row, row + 1, factor.rows());
    for (int i = 0; i < length; i++) {
      pull[i] = Math.max(0, -pull[i] - lambda);
    }
  }

  private static void addRows(
      double[] sum, Matrix products, Matrix factor, int row, int from, int to) {
    ops()
        .addRows(
            products.array(),
            products.rowStart(row) + from,
            to - from,
            factor.array(),
            from * factor.stride(),
            factor.stride(),
            sum,
            0,
            factor.columns());
  }
}
