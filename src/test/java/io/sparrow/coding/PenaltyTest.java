package io.sparrow.coding;

import static io.sparrow.testing.Matrices.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sparrow.linalg.Matrix;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PenaltyTest {
  @ParameterizedTest
  @CsvSource({"l21, 26", "l21-2, 6.921216", "l2p, 11.464102", "mcp:2, 9.5", "scad:3, 15.75"})
  void valuesByHand(String name, double expected) {
    // λ = 2, and the norms 1, 3 and 9 fall in each of SCAD's three pieces.
    double[] norms = {0, 1, 3, 9};
    assertEquals(expected, Penalty.named(name).value(norms, 2), 1e-6);
  }

  @ParameterizedTest
  @ValueSource(strings = {"l21", "l21-2", "l2p", "l2p:0.8", "mcp", "scad"})
  void slopesAreTheDerivatives(String name) {
    Penalty penalty = Penalty.named(name);
    assertEquals(penalty, Penalty.named(penalty.toString()));
    double[] norms = new Random(1).doubles(40, 0.1, 10).toArray();
    double[] slopes = new double[norms.length];
    penalty.slopesInto(norms, 2, slopes);
    for (int i = 0; i < norms.length; i++) {
      double[] moved = norms.clone();
      moved[i] += 1e-7;
      assertEquals((penalty.value(moved, 2) - penalty.value(norms, 2)) / 1e-7, slopes[i], 1e-5);
    }
  }

  @Test
  void theMixedNormRunsOverEachAtomFirst() {
    Matrix codes = Matrix.ofRows(new double[] {3, 0, 5}, new double[] {-4, 0, 12});
    assertEquals(18, Penalty.norm(codes, 2, 1), 1e-12);
    assertEquals(Math.hypot(7, 17), Penalty.norm(codes, 1, 2), 1e-12);
    assertEquals(16, Penalty.norm(codes, Double.POSITIVE_INFINITY, 1), 1e-12);
    assertEquals(18 + 2 * Math.sqrt(65), Penalty.norm(codes, 2, 0.5), 1e-12);
    assertRefused("p is 0", () -> Penalty.norm(codes, 2, 0));
  }

  @Test
  void refusesUnknownNamesAndParameters() {
    assertRefused("l21, l21-2, l2p, mcp or scad", () -> Penalty.named("l1"));
    assertRefused("a number after the colon", () -> Penalty.named("mcp:x"));
    assertRefused("p is 1.5", () -> Penalty.l2p(1.5));
    assertRefused("gamma is 1", () -> Penalty.mcp(1));
    assertRefused("a is 2", () -> Penalty.scad(2));
    assertRefused("linear, tanh or leaky-relu", () -> Activation.named("relu"));
  }

  @Test
  void activationsInvertEveryNumber() {
    assertEquals(Math.tanh(1), Activation.TANH.apply(1));
    assertEquals(-1, Activation.LEAKY_RELU.apply(-5));
    for (Activation activation : Activation.values()) {
      for (double y = -3; y < 3; y += 0.01) {
        assertEquals(y, activation.apply(activation.invert(y)), 1e-14);
      }
    }
  }
}
