package io.sparrow.classify;

import static io.sparrow.testing.Matrices.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class LabelsTest {
  @Test
  void integersSortByValueAndTextAsText() {
    assertEquals(List.of("-1", "2", "10"), Labels.of(10, 2, -1, 2).classes());
    assertEquals(List.of("-1", "2", "10"), Labels.of("10", "2", "-1").classes());
    Labels mixed = Labels.of("10", "2", "cat", "007", "7");
    assertEquals(List.of("007", "10", "2", "7", "cat"), mixed.classes());
    assertEquals(4, mixed.classOf(2));
  }

  @Test
  void accuracyComparesLabelsAndNotClassNumbers() {
    assertEquals(0.75, Labels.of("b", "c", "c", "b").accuracy(Labels.of("a", "c", "c", "b")));
    assertRefused("true labels is 1, expected 2", () -> Labels.of(1, 2).accuracy(Labels.of(1)));
  }

  @Test
  void aSelectionHasOnlyItsOwnClasses() {
    Labels selected = Labels.of("a", "b", "c").select(2, 0, 2);
    assertEquals(List.of("c", "a", "c"), selected.toList());
    assertEquals(List.of("a", "c"), selected.classes());
  }

  @Test
  void aLabelThatAFileCannotHoldIsRefused() {
    assertRefused("row 2", () -> Labels.of("a", "a", null));
    assertRefused("row 1", () -> Labels.of("a", "a\0"));
  }
}
