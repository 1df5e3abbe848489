package io.sparrow.learning;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.assertRefused;
import static io.sparrow.testing.Matrices.gaussian;
import static io.sparrow.testing.Matrices.norm;
import static io.sparrow.testing.Matrices.scaled;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.coding.Activation;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Lasso;
import io.sparrow.coding.Penalty;
import io.sparrow.linalg.InvalidSettingException;
import io.sparrow.linalg.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** At any scale a learner ends, with the scaled answer or an error that names the norm. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ScaleTest {
  /** Powers of two scale exactly, so that no tie falls another way. */
  private static final int[] SAFE = {-320, -100, 100, 320};

  private static final int[] EXTREME = {
    -1070, -1063, -1030, -1000, -700, -520, -475, 340, 520, 1000, 1021
  };

  private final Matrix signals = gaussian(new Random(1), 40, 8);

  private static LearnerBuilder<?> builder(String name, double scale) {
    return switch (name) {
      case "simco" -> SimCo.builder().sparsity(2);
      case "primitive" -> SimCo.builder().sparsity(2).mu(0).scaledGradient(false);
      case "ksvd" -> KSvd.builder().sparsity(2);
      case "exact" -> KSvd.builder().sparsity(2).exact(true);
      case "mod" -> Mod.builder().coder(atoms -> Lasso.builder(atoms).lambda(scale / 2).build());
      case "online" -> Online.builder().lambda(scale / 2).batchSize(16);
      case "greedy" -> Online.builder().sparsity(2).start(Start.SVD);
      case "nmf" -> Nmf.builder().lambda(scale / 10);
      case "jsdl" -> Jsdl.builder().lambda(scale * 4);
      case "search" -> Jsdl.builder().keepAtoms(3).start(Start.RANDOM);
      case "ddl" -> Jsdl.builder().lassoLayer(true).lambdaFraction(0.1);
      default -> Jsdl.builder().layers(7, 6).activation(Activation.LEAKY_RELU);
    };
  }

  private Fit fit(String name, int exponent) {
    double scale = Math.scalb(1.0, exponent);
    Matrix data = scaled(scale, signals);
    if (name.equals("nmf")) {
      Arrays.setAll(data.array(), i -> Math.abs(data.array()[i]));
    }
    return builder(name, scale).atoms(6).iterations(3).build().fit(data);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "simco",
        "primitive",
        "ksvd",
        "exact",
        "mod",
        "online",
        "greedy",
        "nmf",
        "jsdl",
        "search",
        "ddl",
        "layers"
      })
  void aLearner(String name) {
    Fit expected = fit(name, 0);
    for (int exponent : SAFE) {
      assertScaled(expected, fit(name, exponent), exponent);
    }
    for (int exponent : EXTREME) {
      try {
        assertScaled(expected, fit(name, exponent), exponent);
      } catch (IllegalArgumentException refused) {
        assertTrue(refused.getMessage().contains("norm of"), refused.getMessage());
      }
    }
  }

  private static void assertScaled(Fit expected, Fit actual, int exponent) {
    assertClose(expected.model().dictionary().atoms(), actual.model().dictionary().atoms(), 1e-6);
    assertEquals(
        1,
        Math.scalb(actual.report().objective(), -2 * exponent) / expected.report().objective(),
        1e-6,
        "at 2^" + exponent);
  }

  @Test
  void aSummary() {
    double[] expected = Summary.of(signals).singularValues();
    for (int exponent : new int[] {-960, -520, 520, 1000}) {
      double[] values = Summary.of(scaled(Math.scalb(1.0, exponent), signals)).singularValues();
      assertArrayEquals(
          expected,
          Arrays.stream(values).map(value -> Math.scalb(value, -exponent)).toArray(),
          1e-12);
    }
    assertRefused("norm of", () -> Summary.of(scaled(1e-320, signals)));
    assertRefused("norm of", () -> Summary.of(scaled(4e307, signals)));
  }

  @Test
  void subnormalSignalsAreRefusedAloneAndHarmlessAmongOthers() {
    Matrix tiny = scaled(1e-320, signals);
    for (double lambda : new double[] {0.1, 1e-321, 0}) {
      OnlineState run = Online.builder().lambda(lambda).build().newState();
      assertRefused("scale them", () -> run.update(tiny));
      run.update(signals);
      Matrix before = run.model().signalAtoms();
      assertEquals(0, run.update(tiny));
      assertEquals(norm(before), norm(run.model().signalAtoms()), 1e-12);
    }
  }

  @Test
  void aStartOfAnyScaleGivesItsDirections() {
    Matrix start = Matrix.ofRows(new double[] {3, 4}, new double[] {4, -3});
    DoubleFunction<Fit> from =
        scale ->
            KSvd.builder()
                .start(Dictionary.of(scaled(scale, start)))
                .iterations(0)
                .build()
                .fit(start);
    for (double scale : new double[] {1e-308, 1e-200, 1e307}) {
      assertClose(scaled(0.2, start), from.apply(scale).model().signalAtoms(), 1e-14);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.MIN_VALUE, 1e-300, 1e300, Double.MAX_VALUE})
  void anExtremeSettingGivesAModelOrIsNamed(double value) {
    for (LearnerBuilder<?> builder :
        List.of(
            SimCo.builder().mu(value),
            Online.builder().forgetting(value).lambda(value),
            Jsdl.builder().lambda(value),
            Jsdl.builder().lambda(value).start(Start.DATA).penalty(Penalty.l2p(0.5)),
            Jsdl.builder().lambda(value).lassoLayer(true))) {
      try {
        Fit fit = builder.atoms(6).iterations(2).build().fit(signals);
        assertTrue(Double.isFinite(fit.report().objective()), builder.toString());
      } catch (InvalidSettingException refused) {
        assertEquals("lambda", refused.setting(), refused.getMessage());
      }
    }
  }
}
