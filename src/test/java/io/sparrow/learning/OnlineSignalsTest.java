package io.sparrow.learning;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.assertRefused;
import static io.sparrow.testing.Matrices.gaussian;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.coding.Code;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Model;
import io.sparrow.coding.Preparation;
import io.sparrow.linalg.Matrix;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run that takes its signals one at a time, while others look on. */
class OnlineSignalsTest {
  private final Matrix signals = gaussian(new Random(1), 200, 8);
  private final Online learner =
      Online.builder()
          .atoms(12)
          .lambda(0.3)
          .batchSize(40)
          .preparation(Preparation.none().centred())
          .build();

  private static byte[] bytes(OnlineState run) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    run.save(out);
    return out.toByteArray();
  }

  private OnlineState oneByOne(int count) {
    OnlineState run = learner.newState();
    for (int row = 0; row < count; row++) {
      run.update(signals.row(row % 200));
    }
    return run;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 25, 40, 41, 130})
  void givesTheModelOfItsBatches(int count) {
    OnlineState batches = learner.newState();
    for (int row = 0; row < count; row += 40) {
      batches.update(signals.rowRange(row, Math.min(count, row + 40)));
    }
    OnlineState singles = oneByOne(count);
    assertEquals(count, singles.signalCount());
    assertClose(batches.model().signalAtoms(), singles.model().signalAtoms(), 0);
  }

  @Test
  void aSignalsObjectiveIsThatOfTheLastWholeBatchsModel() {
    Code code = oneByOne(80).model().coder().encode(signals.row(85));
    double penalty = 0.3 * Arrays.stream(code.toDense()).map(Math::abs).sum();
    assertEquals(
        Math.pow(code.residualNorm(), 2) / 2 + penalty,
        oneByOne(85).update(signals.rowRange(85, 86)),
        1e-14);
  }

  @ParameterizedTest
  @ValueSource(ints = {25, 70})
  void waitingSignalsAndHeadingsAreSaved(int count) throws IOException {
    List<String> headings = List.of("abcdefgh".split(""));
    OnlineState run = oneByOne(count);
    run.setHeadings(headings);
    byte[] saved = bytes(run);
    assertClose(
        run.model().signalAtoms(), Model.load(new ByteArrayInputStream(saved)).signalAtoms(), 0);
    OnlineState resumed = learner.resume(new ByteArrayInputStream(saved));
    for (int row = count; row < 130; row++) {
      resumed.update(signals.row(row));
    }
    assertClose(oneByOne(130).model().signalAtoms(), resumed.model().signalAtoms(), 0);
    assertEquals(headings, resumed.model().headings());
    assertRefused("headings", () -> run.setHeadings(List.of("a")));
  }

  @Test
  void aFileNamesTheLearnerThatResumesIt(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("run.npz");
    OnlineState run =
        learner.toBuilder()
            .sparsity(3)
            .forgetting(1)
            .replaceAtoms(false)
            .nonNegativeAtoms(true)
            .fixedAtoms(Dictionary.of(Matrix.identity(8)))
            .build()
            .newState();
    run.update(signals);
    run.save(file);
    OnlineState resumed = Online.savedIn(file).orElseThrow().resume(file);
    run.update(signals);
    resumed.update(signals);
    assertArrayEquals(bytes(run), bytes(resumed));
    run.model().save(file);
    assertTrue(Online.savedIn(file).isEmpty());
  }

  @Test
  void aRefusedSignalChangesNothing() throws IOException {
    OnlineState run = oneByOne(50);
    assertRefused("length of a signal is 3", () -> run.update(new double[3]));
    assertRefused("column 2", () -> run.update(new double[] {0, 0, Double.NaN, 0, 0, 0, 0, 0}));
    assertArrayEquals(bytes(oneByOne(50)), bytes(run));
  }

  @Test
  void aSaveDuringUpdatesIsOfOneMoment() throws Exception {
    OnlineState run = oneByOne(1);
    CompletableFuture<Void> updates =
        CompletableFuture.runAsync(
            () -> {
              for (int row = 1; row < 2000; row++) {
                run.update(signals.row(row % 200));
              }
            });
    OnlineState alone = learner.newState();
    do {
      byte[] saved = bytes(run);
      long count = learner.resume(new ByteArrayInputStream(saved)).signalCount();
      while (alone.signalCount() < count) {
        alone.update(signals.row((int) alone.signalCount() % 200));
      }
      assertArrayEquals(bytes(alone), saved);
    } while (!updates.isDone());
    updates.get();
  }
}
