package io.sparrow.kernel;

/**
 * The inner loops of a support vector machine. Every length is a multiple of {@link
 * Vectors#PADDING}. They use basic arithmetic alone, so their bits do not change when C2 takes
 * over, as those of the Vector API's own exponential do.
 */
public interface Margins {
  /** On JDK 17 the vector loops box their vectors at 128 bits, so that width gets plain loops. */
  Twins<Margins> TWINS =
      new Twins<>(
          new ScalarMargins(), Dispatch.BITS >= 256, () -> new SimdMargins(), Margins::drill);

  /** Stands in for the curvature between two equal signals, which is zero. */
  double LEAST_CURVATURE = 1e-12;

  /** For the drill. */
  double[] NO_BARS = new double[Vectors.PADDING * Twins.SIZES];

  /**
   * Turns products xᵀy into exp(−γ‖x − y‖²), given ‖x‖² and each ‖y‖². The relative error is below
   * 1e-11, and no result is under 2⁻⁸⁰⁰, which keeps slow subnormal numbers out of later sums.
   */
  void gaussian(double gamma, double square, double[] squares, double[] row, int at, int length);

  /** Turns products xᵀy into (γ·xᵀy + constant)^degree. */
  void polynomial(double gamma, double constant, int degree, double[] row, int at, int length);

  /**
   * The first position of the largest value among those whose bar is 0, or −1 if there is none. Any
   * other bar is −∞.
   */
  int largest(double[] values, double[] bars, int length);

  /**
   * Writes what a step between signal i and each signal j gains: s·|s| / (Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ), where
   * s is gradient[i] − gradient[j].
   */
  void gains(
      int i,
      double[] gradient,
      double[] diagonal,
      double[] row,
      int at,
      double[] gains,
      int length);

  static Margins ops() {
    return TWINS.current();
  }

  private double drill(double[] data, int size) {
    int length = Vectors.PADDING * (1 + size);
    gaussian(0.5, 0.7, data, data, 100, length);
    polynomial(0.5, 1, 1 + size % 4, data, 200, length);
    gains(100, data, data, data, 300, data, length);
    return largest(data, NO_BARS, length);
  }
}
