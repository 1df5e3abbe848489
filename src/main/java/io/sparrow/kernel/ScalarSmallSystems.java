package io.sparrow.kernel;

import static io.sparrow.kernel.SmallSystems.at;

/** {@link SmallSystems} in plain loops. */
final class ScalarSmallSystems implements SmallSystems {
  @Override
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
}
