package io.sparrow.kernel.dispatch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class WiderVectorsTest {
  private static final String SKYLAKE = "flags\t\t: fma avx2 avx512f avx512dq avx512bw avx512vl";

  @Test
  void namesTheFlagWhereTheCpuHasMoreThanTheJvmUses() {
    assertTrue(WiderVectors.advice(2, SKYLAKE).contains("-XX:UseAVX=3"));
  }

  @Test
  void isSilentWhereTheFlagWouldNotHelp() {
    assertEquals("", WiderVectors.advice(3, SKYLAKE));
    assertEquals("", WiderVectors.advice(2, "flags\t\t: fma avx avx2 sha_ni"));
    assertEquals("", WiderVectors.advice(2, "flags\t\t: avx2 avx512f avx512pf avx512er"));
    assertEquals("", WiderVectors.advice(0, ""));
  }
}
