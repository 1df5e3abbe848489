package io.sparrow.kernel;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.kernel.dispatch.KernelFamily;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("kernel")
class KernelFamilyTest {
  @Test
  void bothFormsGiveTheSameBitsBeforeAndAfterCompilation() {
    assertFalse(AllKernels.train(0));
    AllKernels.families().forEach(KernelFamilyTest::compare);
    assertTrue(AllKernels.train(120_000_000_000L), "a kernel never stopped allocating");
    AllKernels.families().forEach(KernelFamilyTest::compare);
  }

  private static <T> void compare(KernelFamily<T> family) {
    double[] expected = new double[2048];
    double[] actual = new double[2048];
    for (int size = 0; size < KernelFamily.SIZES; size++) {
      String name = family.best().getClass().getSimpleName() + " at size " + size;
      assertEquals(
          family.drill(family.scalar, expected, size),
          family.drill(family.best(), actual, size),
          name);
      assertArrayEquals(expected, actual, name);
      assertTrue(Arrays.stream(actual).allMatch(Double::isFinite), name);
    }
  }
}
