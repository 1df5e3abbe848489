package io.sparrow.kernel;

/** Loops over one or a few runs of values. A run is an array, an offset and a length. */
public interface Vectors {
  Twins<Vectors> TWINS =
      new Twins<>(new ScalarVectors(), Dispatch.VECTOR, () -> new SimdVectors(), Vectors::drill);

  /** Rows padded to a multiple of this never reach a kernel's scalar tail. */
  int PADDING = 8;

  /** xᵀy. */
  double dot(double[] x, int xAt, double[] y, int yAt, int length);

  /** y ← y + factor·x. */
  void addScaled(double factor, double[] x, int xAt, double[] y, int yAt, int length);

  /** y ← factor·x. The two may be the same run. */
  void scale(double factor, double[] x, int xAt, double[] y, int yAt, int length);

  /** y ← y + Σ weights[i]·(row i), over {@code count} rows that lie {@code stride} apart. */
  void addRows(
      double[] weights,
      int weightsAt,
      int count,
      double[] rows,
      int rowsAt,
      int stride,
      double[] y,
      int yAt,
      int length);

  /**
   * Forward elimination in four rows whose length is a multiple of {@link #PADDING}. Each row gains
   * multiples of the rows above it, f[0] to f[5] in reading order; then f[6] to f[9] scale the
   * rows.
   */
  void eliminateFourRows(double[] f, double[] rows, int at, int stride, int length);

  /** ‖x‖, also where its square would overflow or underflow. NaN unless every value is finite. */
  default double norm(double[] x, int xAt, int length) {
    double squares = dot(x, xAt, x, xAt, length);
    if (squares > 0x1p-900 && squares < Double.POSITIVE_INFINITY) {
      return Math.sqrt(squares);
    }
    double factor = squares < 1 ? 0x1p600 : 0x1p-600;
    squares = 0;
    for (int i = 0; i < length; i++) {
      double scaled = factor * x[xAt + i];
      squares += scaled * scaled;
    }
    return Double.isFinite(squares) ? Math.sqrt(squares) / factor : Double.NaN;
  }

  static Vectors ops() {
    return TWINS.current();
  }

  private double drill(double[] data, int size) {
    int length = 13 * size;
    addScaled(0.5, data, 0, data, 200, length);
    scale(0.5, data, 1, data, 400, length);
    addRows(data, 0, (size + 1) % Twins.SIZES, data, 2, 3, data, 600, length);
    eliminateFourRows(data, data, 800, 100, PADDING * (1 + size / 2));
    return dot(data, 0, data, 3, length);
  }
}
