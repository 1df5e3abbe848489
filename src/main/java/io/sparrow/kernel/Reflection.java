package io.sparrow.kernel;

import java.util.Arrays;

/** Applies a Householder reflector to four columns at once, which share its loads and the loop. */
public sealed class Reflection permits SimdReflection {
  static final Twins<Reflection> TWINS =
      new Twins<>(
          new Reflection(), Dispatch.FUSED_VECTORS, () -> new SimdReflection(), Reflection::drill);

  public static final int COLUMNS = 4;

  /** The length of the scratch. */
  public static final int SCRATCH = COLUMNS * Vectors.PADDING;

  Reflection() {}

  /** x ← x − τ·(vᵀx)·v for four runs x, {@code stride} apart; the length is a multiple of 8. */
  public void reflect(
      double tau,
      double[] v,
      int vAt,
      double[] x,
      int at,
      int stride,
      int length,
      double[] scratch) {
    for (int column = 0; column < COLUMNS; column++, at += stride) {
      Vectors.ops().addScaled(-tau * Lanes.dot(v, vAt, x, at, length, 1), v, vAt, x, at, length);
    }
  }

  public static Reflection ops() {
    return TWINS.current();
  }

  private double drill(double[] data, int size) {
    reflect(0.01, data, 1000, data, 100, 100, Vectors.PADDING * (1 + size), data);
    Arrays.fill(data, 0, SCRATCH, 0);
    return 0;
  }
}
