package io.sparrow.coding;

import static io.sparrow.testing.Matrices.assertClose;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.linalg.Matrix;
import io.sparrow.testing.Allocation;
import io.sparrow.testing.Matrices;
import io.sparrow.testing.Reference;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("kernel")
class OmpTest {
  private static Omp.Builder over(Matrix atoms) {
    return Omp.builder(Dictionary.of(atoms));
  }

  @Test
  void matchesScikitLearn() throws Exception {
    Matrix atoms = Reference.matrix("coding", "atoms");
    Matrix signals = Reference.matrix("coding", "signals");
    assertClose(
        Reference.matrix("coding", "omp_5_atoms"),
        over(atoms).sparsity(5).build().encode(signals).toDense(),
        1e-9);
    assertClose(
        Reference.matrix("coding", "omp_residual_1_5"),
        over(atoms).maxResidual(1.5).build().encode(signals).toDense(),
        1e-9);
  }

  @Test
  void stopsAtWhicheverLimitComesFirst() {
    double[] signal = {3, 2, 1};
    Matrix identity = Matrix.identity(3);
    Code one = over(identity).maxResidual(3).build().encode(signal);
    assertArrayEquals(new double[] {3, 0, 0}, one.toDense());
    assertEquals(StopReason.RESIDUAL, one.stopReason());
    assertEquals(Math.sqrt(5), one.residualNorm(), 1e-14);
    assertEquals(0, over(identity).maxResidual(4).build().encode(signal).size());
    Code capped = over(identity).maxResidual(0.1).sparsity(1).build().encode(signal);
    assertEquals(1, capped.size());
    assertEquals(StopReason.SPARSITY, capped.stopReason());
  }

  @Test
  void aTieGoesToTheLowestIndex() {
    Coder coder = over(Matrix.identity(70)).sparsity(1).build();
    for (int first = 0; first < 69; first++) {
      double[] signal = new double[70];
      signal[first] = -2;
      signal[first + 1] = 2;
      signal[69] = 2;
      assertEquals(first, coder.encode(signal).index(0));
    }
  }

  @Test
  void honoursABoundFarBelowTheSignal() {
    Code code =
        over(Matrix.identity(4))
            .maxResidual(1e-11)
            .build()
            .encode(new double[] {1, 1e-9, 1e-10, 1e-12});
    assertEquals(3, code.size());
    assertEquals(1e-12, code.residualNorm(), 1e-18);
  }

  @Test
  void allocatesNothingOnceWarmAndKeepsItsAnswers() {
    Random random = new Random(1);
    Coder coder = over(Matrices.gaussian(random, 100, 21)).sparsity(6).build();
    Matrix signals = Matrices.gaussian(random, 55, 21);
    Matrix cold = coder.encode(signals).toDense();
    Workspace workspace = coder.newWorkspace();
    Codes codes = coder.newCodes(55);
    Code code = coder.newCode();
    Allocation.assertNoneOnceWarm(
        () -> {
          coder.encodeInto(signals, workspace, codes);
          coder.encodeInto(signals.array(), 0, workspace, code);
        });
    assertClose(cold, codes.toDense(), 0);
    assertArrayEquals(cold.row(0), code.toDense());
    assertTrue(workspace.sizeInBytes() > 0);
  }
}
