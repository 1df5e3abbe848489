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
      Vectors.OPS.addScaled(-tau * Vectors.OPS.dot(v, vAt, x, at, length), v, vAt, x, at, length);
    }
  }
}
