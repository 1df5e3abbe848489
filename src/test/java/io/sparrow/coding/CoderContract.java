package io.sparrow.coding;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.assertRefused;
import static io.sparrow.testing.Matrices.difference;
import static io.sparrow.testing.Matrices.gaussian;
import static io.sparrow.testing.Matrices.norm;
import static io.sparrow.testing.Matrices.product;
import static io.sparrow.testing.Matrices.scaled;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.testing.Allocation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What every {@link Coder} promises. Each coder's test inherits it. */
@Tag("contract")
abstract class CoderContract {
  static final int ATOMS = 45;
  static final int DIMENSION = 21;

  final Random random = new Random(7);
  final Matrix atoms;
  final Matrix signals;

  private final int atomCount;
  private final int dimension;

  CoderContract() {
    this(ATOMS, DIMENSION);
  }

  CoderContract(int atomCount, int dimension) {
    this.atomCount = atomCount;
    this.dimension = dimension;
    atoms = gaussian(random, atomCount, dimension);
    signals = gaussian(random, 17, dimension);
  }

  /** The coder for Gaussian atoms and signals, with λ or any bound multiplied by {@code scale}. */
  abstract Coder coder(Dictionary dictionary, double scale);

  /** How far two codes may differ that are equal in exact arithmetic. */
  double tolerance() {
    return 1e-9;
  }

  final Coder coder() {
    return coder(Dictionary.of(atoms), 1);
  }

  static void assertSameCodes(Codes expected, Codes actual) {
    assertClose(expected.toDense(), actual.toDense(), 0);
    for (int row = 0; row < expected.count(); row++) {
      assertEquals(expected.residualNorm(row), actual.residualNorm(row));
      assertEquals(expected.stopReason(row), actual.stopReason(row));
    }
  }

  @Test
  void decodesAndReportsWhatTheCodeLeaves() {
    Coder coder = coder();
    Codes codes = coder.encode(signals);
    Matrix fitted = product(codes.toDense(), atoms);
    assertClose(fitted, coder.decode(codes), 1e-10);
    Matrix left = difference(signals, fitted);
    assertTrue(norm(left) < 0.95 * norm(signals));
    for (int row = 0; row < codes.count(); row++) {
      assertEquals(norm(left.rowRange(row, row + 1)), codes.residualNorm(row), 1e-7);
    }
  }

  @Test
  void scalesWithItsSignals() {
    Matrix expected = coder().encode(signals).toDense();
    for (double scale : new double[] {1e-200, 0.003, 7000, 1e200}) {
      Codes codes = coder(Dictionary.of(atoms), scale).encode(scaled(scale, signals));
      assertClose(expected, scaled(1 / scale, codes.toDense()), tolerance());
      assertTrue(Double.isFinite(codes.residualNorm(0)));
    }
  }

  @Test
  void givesTheScaledCodeFromSubnormalSignalsToTheLargest() {
    Matrix few = Scales.coarse(signals.rowRange(0, 3));
    Dictionary dictionary = Dictionary.of(atoms);
    Scales.assertScaled(
        scale -> Scales.table(coder(dictionary, scale).encode(scaled(scale, few))),
        1,
        tolerance(),
        -1074,
        1015);
    if (coder().acceptsMask()) {
      few.set(1, 2, Double.NaN);
      Mask mask = Mask.hidingNaN(few);
      Scales.assertScaled(
          scale -> Scales.table(coder(dictionary, scale).encode(scaled(scale, few), mask)),
          1,
          tolerance(),
          -1074,
          1015);
    }
  }

  @Test
  void codesExtremeSignalsAmongUsualOnesAsItDoesAlone() {
    double[] scales = {1e-320, 1, 1, 1e300, 1e-250, 1, 1e250};
    Matrix mixed = signals.rowRange(0, scales.length).copy();
    Arrays.setAll(mixed.array(), i -> scales[i / dimension] * mixed.array()[i]);
    Coder coder = coder();
    Codes batch = coder.encode(mixed);
    for (int row = 0; row < scales.length; row++) {
      Code alone = coder.encode(mixed.row(row));
      assertArrayEquals(alone.toDense(), batch.toDense().row(row));
      assertEquals(alone.residualNorm(), batch.residualNorm(row));
    }
  }

  @Test
  void refusesACodeThatOverflows() {
    Coder coder = coder(Dictionary.of(scaled(1e-200, atoms)), 1e-200);
    assertRefused(
        "row 0 overflows when coded", () -> coder.encode(scaled(1e200, signals.rowRange(0, 1))));
  }

  @Test
  void ignoresTheOrderOfTheAtoms() {
    Matrix permutation = Matrix.zeros(atomCount, atomCount);
    for (int atom = 0; atom < atomCount; atom++) {
      permutation.set(atom, (atom * 7 + 3) % atomCount, 1);
    }
    Codes permuted = coder(Dictionary.of(product(permutation, atoms)), 1).encode(signals);
    assertClose(
        coder().encode(signals).toDense(), product(permuted.toDense(), permutation), tolerance());
  }

  @Test
  void codesABatchAsItsSignalsSinglyAndChangesNoInput() {
    Matrix padded = Matrix.zeros(19, dimension + 3);
    Arrays.fill(padded.array(), Double.NaN);
    Matrix view = padded.block(1, 2, 17, dimension);
    signals.copyInto(view);
    double[] before = padded.array().clone();
    Coder coder = coder();
    Codes batch = coder.encode(view);
    Workspace workspace = coder.newWorkspace();
    Code code = coder.newCode();
    for (int row = 16; row >= 0; row--) {
      coder.encodeInto(view.array(), view.rowStart(row), workspace, code);
      assertArrayEquals(batch.toDense().row(row), code.toDense());
      assertEquals(batch.residualNorm(row), code.residualNorm());
      assertEquals(batch.stopReason(row), code.stopReason());
    }
    assertArrayEquals(before, padded.array());
    assertClose(atoms, coder.dictionary().atoms(), 0);
  }

  @Test
  void givesTheSameCodesOnAnyNumberOfThreads() {
    Coder coder = coder();
    Matrix many = gaussian(random, 401, dimension);
    Codes expected = coder.encode(many);
    ExecutorService pool = Executors.newFixedThreadPool(2);
    try {
      assertSameCodes(expected, coder.encode(many, Parallelism.of(pool, 2)));
      assertSameCodes(expected, coder.encode(many, Parallelism.of(pool, 5)));
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void givesAZeroSignalAnEmptyCodeAndLeavesTheOthersAlone() {
    Coder coder = coder();
    Matrix expected = coder.encode(signals).toDense();
    Arrays.fill(signals.array(), 5 * dimension, 6 * dimension, 0);
    Arrays.fill(expected.array(), 5 * atomCount, 6 * atomCount, 0);
    Codes codes = coder.encode(signals);
    assertEquals(0, codes.size(5));
    assertEquals(0, codes.residualNorm(5));
    assertClose(expected, codes.toDense(), 0);
    assertEquals(0, coder.encode(Matrix.zeros(0, dimension)).count());
  }

  @Test
  void refusesBadInputAndKeepsItsWorkspaceUsable() {
    Coder coder = coder();
    Workspace workspace = coder.newWorkspace();
    long size = workspace.sizeInBytes();
    Codes codes = coder.newCodes(17);
    for (double bad : new double[] {Double.NaN, Double.NEGATIVE_INFINITY}) {
      Matrix broken = signals.copy();
      broken.set(11, 4, bad);
      assertRefused("row 11, column 4", () -> coder.encodeInto(broken, workspace, codes));
      assertRefused("row 11, column 4", () -> coder(Dictionary.of(broken), 1));
    }
    assertRefused("length", () -> coder.encodeInto(Matrix.zeros(17, 3), workspace, codes));
    assertRefused("workspace", () -> coder().encodeInto(signals, workspace, codes));
    coder.encodeInto(signals, workspace, codes);
    assertSameCodes(coder.encode(signals), codes);
    assertTrue(size > 0);
    assertEquals(size, workspace.sizeInBytes());
  }

  @Test
  void takesAMaskOrSaysThatItCannot() {
    Coder coder = coder();
    Mask mask = Mask.allObserved(17, dimension);
    if (coder.acceptsMask()) {
      assertClose(
          coder.encode(signals).toDense(), coder.encode(signals, mask).toDense(), tolerance());
    } else {
      assertRefused("cannot take a mask", () -> coder.encode(signals, mask));
    }
  }

  @Test
  void allocatesNothingOnceWarmAndKeepsItsAnswers() {
    Coder coder = coder();
    Codes cold = coder.encode(signals);
    Workspace workspace = coder.newWorkspace();
    Codes codes = coder.newCodes(17);
    Code code = coder.newCode();
    double[] decoded = new double[dimension];
    Allocation.assertNoneOnceWarm(
        () -> {
          coder.encodeInto(signals, workspace, codes);
          coder.encodeInto(signals.array(), 0, workspace, code);
          coder.decodeInto(code, workspace, decoded, 0);
        });
    assertSameCodes(cold, codes);
  }

  @Test
  void staysAsItIsWhileABatchCoderReplacesItsAtoms() {
    Coder coder = coder();
    Codes before = coder.encode(signals);
    BatchCoder coding = BatchCoder.of(coder, Parallelism.sequential());
    Codes codes = coder.newCodes(17);
    for (int round = 0; round < 2; round++) {
      Matrix others = gaussian(random, atomCount, dimension);
      coding.replaceAtoms(others);
      coding.encodeInto(signals, codes);
      assertSameCodes(coder(Dictionary.of(others), 1).encode(signals), codes);
    }
    assertRefused(atomCount + " x " + dimension, () -> coding.replaceAtoms(signals));
    assertSameCodes(before, coder.encode(signals));
    assertClose(atoms, coder.dictionary().atoms(), 0);
  }

  @Test
  void isSavedInAModel() throws IOException {
    Model model = Model.of(Preparation.none().scaled(1.5).centred(), coder());
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    model.save(file);
    Model loaded = Model.load(new ByteArrayInputStream(file.toByteArray()));
    assertSameCodes(
        coder().encode(model.preparation().apply(signals)), loaded.coder().encode(signals));
  }
}
