package io.sparrow.kernel.pursuit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sparrow.testing.Allocation;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("kernel")
class AtomScoreKernelsTest {
  private final Random random = new Random(1);

  /** Small integers, so that the arithmetic is exact and ties are common. */
  private double[] integers(int count, int least, int most) {
    return random.ints(count, least, most + 1).asDoubleStream().toArray();
  }

  private void checkAgainstPlainLoops() {
    for (int trial = 0; trial < 300; trial++) {
      int length = 8 * (1 + trial % 9);
      boolean positiveOnly = trial % 2 == 0;
      double[] values = integers(length + 3, -4, trial % 5);
      double[] energies = integers(length + 5, -1, trial % 7);
      double[] sums = integers(length + 2, -9, 9);
      double[] expectedSums = sums.clone();
      int expected = -1;
      double top = 0;
      for (int j = 0; j < length; j++) {
        double value = values[3 + j];
        double energy = energies[5 + j];
        expectedSums[1 + j] -= 2 * value * energy;
        if (energy > 0 && (value > 0 || !positiveOnly) && value * value / energy > top) {
          top = value * value / energy;
          expected = j;
        }
      }
      assertEquals(
          expected, AtomScoreKernels.ops().best(0.5, positiveOnly, values, 3, energies, 5, length));
      AtomScoreKernels.ops().addProducts(-2, values, 3, energies, 5, sums, 1, length);
      assertArrayEquals(expectedSums, sums, 0);
    }
  }

  @Test
  void agreesWithPlainLoopsColdAndWarmAndAllocatesNothing() {
    checkAgainstPlainLoops();
    double[] values = integers(64, -4, 4);
    double[] sums = new double[64];
    Allocation.assertNoneOnceWarm(
        () -> {
          AtomScoreKernels.ops().best(1, false, values, 0, values, 0, 64);
          AtomScoreKernels.ops().best(1, true, values, 0, values, 0, 64);
          AtomScoreKernels.ops().addProducts(1, values, 0, values, 0, sums, 0, 64);
        });
    checkAgainstPlainLoops();
  }
}
