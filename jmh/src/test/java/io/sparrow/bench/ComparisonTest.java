package io.sparrow.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.bench.Comparison.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComparisonTest {
  private static final Sample BASE = new Sample(100, 0);

  private static Comparison heads(double bytes, double... micros) {
    Comparison comparison = new Comparison("work", 0.15);
    for (double time : micros) {
      comparison.add(BASE, new Sample(time, bytes));
    }
    return comparison;
  }

  private static Comparison pair(Sample base, Sample head) {
    Comparison comparison = new Comparison("work", 0.15);
    comparison.add(base, head);
    return comparison;
  }

  @Test
  void passesWithinTheThresholdAndAfterOneBadFork() {
    assertEquals(Verdict.PASS, heads(0, 110, 114).verdict());
    assertFalse(heads(0, 110, 114).wantsAnotherPair());
    assertEquals(Verdict.PASS, heads(0, 180, 100, 101).verdict());
  }

  @Test
  void rerunsASuspectBeforeItFails() {
    assertTrue(heads(0, 130, 130, 130, 130).wantsAnotherPair());
    assertEquals(Verdict.SLOWER, heads(0, 130, 130, 130, 130, 130).verdict());
    assertEquals(Verdict.ALLOCATES, heads(16, 100, 100, 100, 100, 100).verdict());
  }

  @Test
  void givesUpOnForksThatDisagree() {
    Comparison noisy = heads(0, 100, 160, 170, 100, 150, 190, 105, 140);
    assertEquals(Verdict.NOISY, noisy.verdict());
    assertFalse(noisy.wantsAnotherPair());
  }

  @Test
  void aResultThatOnlyOneSideHasIsNewOrMissing() {
    assertEquals(Verdict.NEW, pair(null, BASE).verdict());
    assertEquals(Verdict.MISSING, pair(BASE, null).verdict());
    assertEquals(Verdict.BROKEN, pair(null, null).verdict());
  }

  @Test
  void theWorstVerdictSetsTheStatus() {
    Comparison unmeasured = heads(0);
    assertEquals(0, Comparison.status(List.of(heads(0, 100, 100), pair(null, BASE))));
    assertEquals(3, Comparison.status(List.of(heads(0, 100, 100), unmeasured)));
    assertEquals(1, Comparison.status(List.of(unmeasured, pair(BASE, null))));
    assertEquals(2, Comparison.status(List.of(pair(null, null), pair(BASE, null))));
  }
}
