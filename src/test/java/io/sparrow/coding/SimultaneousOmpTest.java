package io.sparrow.coding;

import static io.sparrow.coding.CoderContract.assertSameCodes;
import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.assertRefused;
import static io.sparrow.testing.Matrices.gaussian;
import static io.sparrow.testing.Matrices.scaled;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sparrow.linalg.Matrix;
import io.sparrow.testing.Allocation;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("backend")
class SimultaneousOmpTest {
  private final Random random = new Random(3);
  private final Matrix atoms = gaussian(random, 45, 21);
  private final Matrix signals = gaussian(random, 9, 21);

  private static SimultaneousOmp.Builder over(Matrix rows) {
    return SimultaneousOmp.builder(Dictionary.of(rows));
  }

  private static double[][] rowsOf(Matrix matrix) {
    return IntStream.range(0, matrix.rows()).mapToObj(matrix::row).toArray(double[][]::new);
  }

  @Test
  void agreesWithItsDefinitionAtAnyScale() {
    NaivePursuit naive = new NaivePursuit(rowsOf(atoms));
    for (int count : new int[] {1, 2, 7, 48, 101}) {
      Matrix group = gaussian(random, count, 21);
      Matrix expected = Matrix.ofRows(naive.simultaneous(rowsOf(group), 5));
      for (double scale : new double[] {1, 1e-200, 1e200}) {
        Codes codes = over(atoms).sparsity(5).build().encode(scaled(scale, group));
        assertClose(expected, scaled(1 / scale, codes.toDense()), 1e-10);
        assertEquals(
            naive.error(group.row(0), expected.row(0)), codes.residualNorm(0) / scale, 1e-10);
      }
    }
  }

  @Test
  void ignoresTheOrderOfTheAtoms() {
    Matrix reversed =
        Matrix.ofRows(
            IntStream.range(0, 45).mapToObj(i -> atoms.row(44 - i)).toArray(double[][]::new));
    Codes codes = over(atoms).sparsity(5).build().encode(signals);
    Codes others = over(reversed).sparsity(5).build().encode(signals);
    for (int entry = 0; entry < 5; entry++) {
      assertEquals(44 - codes.index(3, entry), others.index(3, entry));
      assertEquals(codes.value(3, entry), others.value(3, entry), 1e-12);
    }
  }

  @Test
  void goesOnUntilEverySignalIsWithinTheBound() {
    Matrix group = Matrix.wrap(new double[] {3, 0, 1, 0, 2, 0, 0, 0, 0}, 3, 3);
    Codes codes = over(Matrix.identity(3)).maxResidual(1.5).build().encode(group);
    assertArrayEquals(new double[] {3, 0, 0, 0, 2, 0, 0, 0, 0}, codes.toDense().array());
    assertEquals(StopReason.RESIDUAL, codes.stopReason(0));
    assertEquals(0, over(Matrix.identity(3)).maxResidual(4).build().encode(group).size(0));
  }

  @Test
  void passesOverRepeatedAndZeroAtoms() {
    Matrix rows = Matrix.wrap(new double[] {1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, 0, 0}, 5, 3);
    GroupCoder coder = over(rows).sparsity(9).build();
    Codes codes = coder.encode(Matrix.ofRows(new double[] {2, 1, 5}));
    assertArrayEquals(new double[] {2, 0, 0, 1, 0}, codes.toDense().array());
    assertEquals(StopReason.CONVERGED, codes.stopReason(0));
    assertEquals(0, coder.encode(Matrix.zeros(2, 3)).size(1));
    assertEquals(0, coder.encode(Matrix.zeros(0, 3)).count());
  }

  @Test
  void refusesBadInputThenWorksOnWithoutAllocating() {
    GroupCoder coder = over(atoms).sparsity(4).build();
    Workspace workspace = coder.newWorkspace(20);
    Codes codes = coder.newCodes(9);
    Matrix changed = signals.copy();
    changed.set(2, 5, Double.NaN);
    assertRefused("row 2, column 5", () -> coder.encodeInto(changed, workspace, codes));
    assertRefused("maxSignals", () -> coder.encodeInto(signals, coder.newWorkspace(8), codes));
    assertRefused(
        "another coder's", () -> over(atoms).build().encodeInto(signals, workspace, codes));
    signals.copyInto(changed);
    Allocation.assertNoneOnceWarm(() -> coder.encodeInto(changed, workspace, codes));
    assertSameCodes(coder.encode(signals), codes);
    assertClose(signals, changed, 0);
  }
}
