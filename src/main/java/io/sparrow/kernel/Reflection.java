package io.sparrow.kernel;

/** Applies a Householder reflector to four columns at once, which share its loads and the loop. */
public interface Reflection {
  Reflection OPS =
      Dispatch.VECTOR && Dispatch.FUSED ? new SimdReflection() : new ScalarReflection();

  int COLUMNS = 4;

  /** The length of the scratch. */
  int SCRATCH = COLUMNS * Vectors.PADDING;

  /** x ← x − τ·(vᵀx)·v for four runs x, {@code stride} apart; the length is a multiple of 8. */
  void reflect(
      double tau,
      double[] v,
      int vAt,
      double[] x,
      int at,
      int stride,
      int length,
      double[] scratch);
}
