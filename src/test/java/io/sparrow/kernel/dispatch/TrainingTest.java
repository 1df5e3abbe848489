package io.sparrow.kernel.dispatch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class TrainingTest {
  private volatile Object box;
  private int boxingSize = Drill.SIZES - 1;

  @Test
  void endsOnlyWhenNoSizeAllocates() {
    Training<String> training =
        new Training<>(
            "plain",
            () -> "form",
            (form, data, size) -> {
              box = size == boxingSize ? new double[4] : null;
              return 0;
            });
    for (int round = 0; round < 200; round++) {
      training.round();
    }
    assertFalse(training.isFinished());
    assertTrue(training.waitsForCompiler());
    boxingSize = -1;
    for (int round = 0; round < 10; round++) {
      training.round();
    }
    assertTrue(training.isFinished());
    assertEquals(null, box);
  }
}
