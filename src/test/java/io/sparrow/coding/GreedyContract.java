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
import java.util.Arrays;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the greedy coders promise besides, with and without a mask. */
abstract class GreedyContract<B extends GreedyBuilder<B>> extends CoderContract {
  /** A coder's definition. */
  interface Definition {
    double[] code(NaivePursuit naive, double[] signal, int sparsity);
  }

  private final Function<Dictionary, B> builder;
  private final Function<B, Coder> build;
  private final Definition definition;

  GreedyContract(Function<Dictionary, B> builder, Function<B, Coder> build, Definition definition) {
    this.builder = builder;
    this.build = build;
    this.definition = definition;
  }

  @Override
  Coder coder(Dictionary dictionary, double scale) {
    return build.apply(builder.apply(dictionary).sparsity(6).maxRmsResidual(0.4375 * scale));
  }

  private B over(Matrix rows) {
    return builder.apply(Dictionary.of(rows));
  }

  final Coder withSparsity(int sparsity, Matrix rows) {
    return build.apply(over(rows).sparsity(sparsity));
  }

  private Matrix withGaps(Matrix whole) {
    Matrix damaged = whole.copy();
    for (int i = 0; i < damaged.array().length; i++) {
      damaged.array()[i] = random.nextInt(4) == 0 ? Double.NaN : damaged.array()[i];
    }
    return damaged;
  }

  @Test
  void refersToTheAtomsAsGiven() {
    Coder coder = withSparsity(2, Matrix.wrap(new double[] {2, 0, 0, 3}, 2, 2));
    assertArrayEquals(new double[] {2, 1}, coder.encode(new double[] {4, 3}).toDense(), 1e-15);
  }

  @Test
  void passesOverRepeatedAndZeroAtoms() {
    double[] rows = {1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, 0, 0};
    Code code = withSparsity(3, Matrix.wrap(rows, 5, 3)).encode(new double[] {2, 1, 5});
    assertEquals(2, code.size());
    assertArrayEquals(new double[] {2, 0, 0, 1, 0}, code.toDense(), 1e-15);
    assertEquals(5, code.residualNorm(), 1e-14);
    assertEquals(StopReason.CONVERGED, code.stopReason());
  }

  @Test
  void stopsAtWhicheverLimitComesFirst() {
    double[] signal = {3, 2, 1};
    Matrix identity = Matrix.identity(3);
    Code one = build.apply(over(identity).maxResidual(3)).encode(signal);
    assertArrayEquals(new double[] {3, 0, 0}, one.toDense());
    assertEquals(StopReason.RESIDUAL, one.stopReason());
    assertEquals(0, build.apply(over(identity).maxResidual(4)).encode(signal).size());
    assertEquals(2, build.apply(over(identity).maxRmsResidual(0.6)).encode(signal).size());
    Code capped = build.apply(over(identity).maxResidual(0.1).sparsity(1)).encode(signal);
    assertEquals(1, capped.size());
    assertEquals(StopReason.SPARSITY, capped.stopReason());
  }

  @Test
  void takesOnlyAsManyAtomsAsHelp() {
    Code exact = withSparsity(Integer.MAX_VALUE, atoms).encode(atoms.row(9));
    assertEquals(1, exact.size());
    assertEquals(1, exact.toDense()[9], 1e-12);
    Code full = withSparsity(1000, gaussian(random, 200, DIMENSION)).encode(signals.row(0));
    assertEquals(DIMENSION, full.size());
    assertEquals(0, full.residualNorm(), 1e-10);
  }

  @Test
  void staysTrueOverAtomsThatAreNearlyDependent() {
    Matrix powers = Matrix.zeros(40, 12);
    Arrays.setAll(powers.array(), i -> Math.pow((i % 12 + 1) / 12.0, i / 12));
    Matrix many = gaussian(random, 50, 12);
    Codes codes = withSparsity(12, powers).encode(many);
    Matrix left = difference(many, product(codes.toDense(), powers));
    for (int row = 0; row < 50; row++) {
      double size = norm(many.rowRange(row, row + 1));
      assertEquals(norm(left.rowRange(row, row + 1)), codes.residualNorm(row), 0.01 * size);
      assertTrue(codes.residualNorm(row) <= size * (1 + 1e-12));
    }
  }

  @Test
  void agreesWithItsDefinitionOnTheObservedValues() {
    for (int trial = 0; trial < 40; trial++) {
      Matrix rows = gaussian(random, 20 + random.nextInt(30), 24 + random.nextInt(12));
      Matrix whole = gaussian(random, 3, rows.columns());
      // A common part makes the atoms alike, so that the coders differ and some drop atoms.
      for (int i = 0; i < rows.array().length; i++) {
        rows.array()[i] += trial % 3 * whole.get(0, i % rows.columns());
      }
      int sparsity = 1 + trial % 6;
      Coder coder = withSparsity(sparsity, rows);
      Matrix damaged = withGaps(whole);
      assertAsDefined(rows, whole, sparsity, coder.encode(whole));
      assertAsDefined(rows, damaged, sparsity, coder.encode(damaged, Mask.hidingNaN(damaged)));
    }
  }

  @Test
  void agreesWithItsDefinitionWhereNoGramMatrixFits() {
    Matrix rows = gaussian(random, 4100, 12);
    Matrix few = gaussian(random, 2, 12);
    assertAsDefined(rows, few, 3, withSparsity(3, rows).encode(few));
  }

  private void assertAsDefined(Matrix rows, Matrix batch, int sparsity, Codes codes) {
    for (int row = 0; row < batch.rows(); row++) {
      double[] signal = batch.row(row);
      int[] seen =
          IntStream.range(0, signal.length).filter(j -> !Double.isNaN(signal[j])).toArray();
      NaivePursuit naive =
          new NaivePursuit(
              IntStream.range(0, rows.rows())
                  .mapToObj(i -> IntStream.of(seen).mapToDouble(j -> rows.get(i, j)).toArray())
                  .toArray(double[][]::new));
      double[] observed = IntStream.of(seen).mapToDouble(j -> signal[j]).toArray();
      double[] expected = definition.code(naive, observed, sparsity);
      assertArrayEquals(expected, codes.toDense().row(row), 1e-9);
      assertEquals(naive.error(observed, expected), codes.residualNorm(row), 1e-9);
    }
  }

  @Test
  void boundsTheRmsOverTheObservedValuesAlone() {
    Coder coder = build.apply(over(Matrix.identity(4)).maxRmsResidual(1.2));
    double[] signal = {3, 2, Double.NaN, Double.POSITIVE_INFINITY};
    Code code = coder.encode(signal, Mask.of(Matrix.ofRows(new double[] {1, -2, 0, 0})));
    assertArrayEquals(new double[] {3, 2, 0, 0}, code.toDense());
    assertEquals(0, coder.encode(signal, Mask.of(Matrix.zeros(1, 4))).size());
    assertEquals(1, coder.encode(new double[] {3, 2, 0, 0}).size());
  }

  @Test
  void codesAMaskedSignalAlikeInAnyBatchOnAnyThreadsAndAtAnyScale() {
    Coder coder = coder();
    Matrix damaged = withGaps(gaussian(random, 401, DIMENSION));
    Mask mask = Mask.hidingNaN(damaged);
    Codes codes = coder.encode(damaged, mask);
    assertSameCodes(
        codes, coder.encode(damaged, mask, Parallelism.of(ForkJoinPool.commonPool(), 3)));
    Matrix dense = codes.toDense();
    for (int row = 0; row < 401; row += 25) {
      assertArrayEquals(
          dense.row(row),
          coder.encode(damaged.row(row), Mask.hidingNaN(damaged.rowRange(row, row + 1))).toDense());
    }
    for (double scale : new double[] {1e-200, 1e200}) {
      Codes far = coder(coder.dictionary(), scale).encode(scaled(scale, damaged), mask);
      assertClose(dense, scaled(1 / scale, far.toDense()), 1e-9);
    }
  }

  @Test
  void followsALearnersAtomsUnderAMaskWithoutAllocating() {
    Coder coder = coder(Dictionary.of(gaussian(random, ATOMS, DIMENSION)), 1);
    BatchCoder coding = BatchCoder.of(coder, Parallelism.sequential());
    coding.replaceAtoms(gaussian(random, ATOMS, DIMENSION));
    Matrix damaged = withGaps(signals);
    Mask mask = Mask.allObserved(17, DIMENSION);
    Codes codes = coder.newCodes(17);
    assertRefused("NaN", () -> coding.encodeInto(damaged, mask, codes));
    assertRefused("3 x 21 mask", () -> coder.encode(damaged, Mask.allObserved(3, DIMENSION)));
    coding.encodeInto(signals, mask, codes);
    Allocation.assertNoneOnceWarm(
        () -> {
          coding.replaceAtoms(atoms);
          mask.fillHidingNaN(damaged);
          coding.encodeInto(damaged, mask, codes);
        });
    assertSameCodes(coder().encode(damaged, mask), codes);
    assertTrue(codes.size(0) > 0);
  }
}
