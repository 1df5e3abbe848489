package io.sparrow.kernel;

/** {@link Reflection} one column at a time. */
final class ScalarReflection implements Reflection {
  @Override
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
}
