package io.sparrow.learning;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.assertRefused;
import static io.sparrow.testing.Matrices.gaussian;
import static io.sparrow.testing.Matrices.unitRows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Model;
import io.sparrow.coding.Preparation;
import io.sparrow.linalg.Matrix;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;

class OnlineStatisticsTest {
  private final Matrix signals = gaussian(new Random(1), 700, 8);

  private static OnlineStatistics shipped(Model model, Matrix part) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    model.save(out);
    Model copy = Model.load(new ByteArrayInputStream(out.toByteArray()));
    out.reset();
    OnlineStatistics.of(copy, part).save(out);
    return OnlineStatistics.load(new ByteArrayInputStream(out.toByteArray()));
  }

  @Test
  void mergedPartsEqualOneBatch() throws IOException {
    // No signal uses a copy of an earlier atom, so that one is replaced.
    Matrix start = unitRows(new Random(2), 6, 8).selectRows(new int[] {0, 1, 2, 3, 4, 5, 0});
    Online learner =
        Online.builder()
            .start(Dictionary.of(start))
            .sparsity(2)
            .batchSize(700)
            .preparation(Preparation.none().scaled(2))
            .build();
    OnlineState whole = learner.newState();
    OnlineState shared = learner.newState();
    whole.update(Matrix.zeros(2, 8));
    shared.update(Matrix.zeros(2, 8));
    for (int round = 0; round < 3; round++) {
      Model model = shared.model();
      OnlineStatistics merged =
          shipped(model, signals.rowRange(100, 700))
              .merge(shipped(model, signals.rowRange(0, 0)))
              .merge(shipped(model, signals.rowRange(0, 100)));
      shared.update(merged);
      assertEquals(whole.update(signals), merged.objective(), 1e-10);
      assertEquals(700, merged.count());
      assertEquals(whole.signalCount(), shared.signalCount());
      assertClose(whole.model().signalAtoms(), shared.model().signalAtoms(), 1e-10);
    }
  }

  @Test
  void thoseOfAnotherModelAreRefused() throws IOException {
    OnlineState run = Online.builder().atoms(6).build().newState();
    run.update(signals.rowRange(0, 50));
    run.update(signals.row(50));
    OnlineStatistics first = OnlineStatistics.of(run.model(), signals);
    run.update(first);
    assertEquals(751, run.signalCount());
    assertRefused("since its last update", () -> run.update(first));
    assertRefused(
        "the same as that of these", () -> first.merge(OnlineStatistics.of(run.model(), signals)));

    ByteArrayOutputStream model = new ByteArrayOutputStream();
    run.save(model);
    IOException wrong =
        assertThrows(
            IOException.class,
            () -> OnlineStatistics.load(new ByteArrayInputStream(model.toByteArray())));
    assertTrue(wrong.getMessage().contains("expected online_statistics"));
  }
}
