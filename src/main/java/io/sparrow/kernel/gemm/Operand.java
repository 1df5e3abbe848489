// Also derived in single precision.
package io.sparrow.kernel.gemm;

/** Where an operand of a product lies: rows {@code stride} apart, or columns if transposed. */
final class Operand {
  double[] values;
  int stride;
  boolean transposed;
  private int origin;

  void set(double[] values, int at, int stride, boolean transposed) {
    this.values = values;
    origin = at;
    this.stride = stride;
    this.transposed = transposed;
  }

  /** The position of an entry in {@link #values}. */
  int at(int row, int column) {
    return origin + (transposed ? column * stride + row : row * stride + column);
  }
}
