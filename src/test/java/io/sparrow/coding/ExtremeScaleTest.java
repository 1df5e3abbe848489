package io.sparrow.coding;

import static io.sparrow.coding.Scales.assertScaled;
import static io.sparrow.coding.Scales.coarse;
import static io.sparrow.coding.Scales.table;
import static io.sparrow.testing.Matrices.assertRefused;
import static io.sparrow.testing.Matrices.gaussian;
import static io.sparrow.testing.Matrices.scaled;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.sparrow.linalg.Matrix;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@link CoderContract} asks of signals at every scale, for all that is not a plain coder. */
class ExtremeScaleTest {
  private final Random random = new Random(3);
  private final Matrix atoms = coarse(gaussian(random, 7, 6));
  private final Dictionary dictionary = Dictionary.of(atoms);
  private final Matrix signals = coarse(gaussian(random, 9, 6));

  @Test
  void simultaneousOmp() {
    assertScaled(
        scale ->
            table(
                SimultaneousOmp.builder(dictionary)
                    .sparsity(4)
                    .maxResidual(scale)
                    .build()
                    .encode(scaled(scale, signals))),
        1,
        1e-9,
        -1074,
        1015);
  }

  @ParameterizedTest
  @ValueSource(strings = {"l21", "l21-2", "mcp", "scad"})
  void jointCoding(String penalty) {
    JointCoder.Builder builder = JointCoder.builder(dictionary).penalty(Penalty.named(penalty));
    for (Matrix group : List.of(signals, signals.rowRange(0, 3))) {
      assertScaled(
          scale -> table(builder.lambda(3 * scale).build().encode(scaled(scale, group))),
          1,
          1e-6,
          -990,
          990);
    }
  }

  @Test
  void aLinearEncoder() {
    Coder coder = LinearEncoder.of(dictionary, gaussian(random, 7, 6));
    assertScaled(scale -> table(coder.encode(scaled(scale, signals))), 1, 1e-9, -1074, 990);
  }

  @Test
  void aModelWithALayer() {
    Layer layer = Layer.of(Matrix.identity(6), Activation.LEAKY_RELU, 1);
    Coder coder =
        Model.of(Preparation.none(), List.of(layer), Omp.builder(dictionary).sparsity(2).build())
            .coder();
    assertScaled(scale -> coder.encode(scaled(scale, signals)).toDense(), 1, 1e-9, -1074, 1015);
  }

  @Test
  void atomsOfAnyScale() {
    List<Function<Dictionary, Coder>> coders =
        List.of(
            over -> Omp.builder(over).sparsity(3).build(),
            over -> Omp.builder(over).sparsity(3).nonNegative(true).build(),
            over -> Ormp.builder(over).sparsity(3).build(),
            over -> SubspacePursuit.builder(over).sparsity(3).build());
    for (Function<Dictionary, Coder> coder : coders) {
      assertScaled(
          scale -> coder.apply(Dictionary.of(scaled(scale, atoms))).encode(signals).toDense(),
          -1,
          1e-9,
          -990,
          1015);
    }
  }

  @ParameterizedTest
  @EnumSource
  void atomsOfAnyScaleUnderTheLasso(Lasso.Solver solver) {
    assertScaled(
        scale ->
            Lasso.builder(Dictionary.of(scaled(scale, atoms)))
                .solver(solver)
                .lambda(scale)
                .build()
                .encode(signals)
                .toDense(),
        -1,
        1e-6,
        -990,
        1015);
  }

  @Test
  void aSubnormalAtomCountsAsZeroOnlyBesideAUsualOne() {
    Dictionary mixed = Dictionary.of(Matrix.ofRows(new double[] {1e-320, 0}, new double[] {0, 2}));
    assertArrayEquals(
        new double[] {0, 0.5}, Omp.builder(mixed).build().encode(new double[] {3, 1}).toDense());
    assertRefused("too small", () -> Dictionary.of(scaled(1e-320, atoms)));
    assertRefused("too large", () -> Dictionary.of(Matrix.ofRows(new double[] {1.5e308, 1.5e308})));
  }

  @Test
  void aPreparationAndItsInverse() {
    Preparation unit = Preparation.none().unitNorm();
    Preparation centred = Preparation.none().centred();
    Preparation both = centred.unitNorm();
    assertScaled(scale -> unit.apply(scaled(scale, signals)), 0, 1e-12, -1074, 1021);
    assertScaled(scale -> centred.apply(scaled(scale, signals)), 1, 1e-12, -1074, 1015);
    assertScaled(scale -> both.apply(scaled(scale, signals)), 0, 1e-12, -1074, 1015);
    Matrix prepared = both.apply(signals);
    assertScaled(scale -> both.invert(prepared, scaled(scale, signals)), 1, 1e-12, -1074, 1015);
  }

  @Test
  void decodingRefusesASignalThatOverflows() {
    Matrix dense = Matrix.zeros(2, 7);
    dense.set(1, 0, 1e300);
    Codes codes = Codes.ofDense(dense);
    Coder large = Omp.builder(Dictionary.of(scaled(1e10, atoms))).build();
    assertRefused("row 1 overflows when decoded", () -> large.decode(codes));
    Coder shrunk =
        Model.of(Preparation.none().scaled(1e-10), Omp.builder(dictionary).build()).coder();
    assertRefused("row 1 overflows when restored", () -> shrunk.decode(codes));
  }
}
