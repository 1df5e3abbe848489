package io.sparrow.coding.solver;

/** The norms that an atom can have in one precision. Any other counts as zero. */
enum NormRange {
  DOUBLE(Double.MIN_NORMAL, Double.MAX_VALUE, Math.ulp(1.0), "2.3e-308 to 1.7e308"),

  /** The inverse of a norm is a normal float too. */
  SINGLE(0x1p-126, 0x1p126, Math.ulp(1f), "1.2e-38 to 8.5e37 in single precision");

  private final double least;
  private final double most;
  private final double rounding;
  private final String text;

  NormRange(double least, double most, double rounding, String text) {
    this.least = least;
    this.most = most;
    this.rounding = rounding;
    this.text = text;
  }

  double inverse(double norm) {
    return norm < least ? 0 : 1 / norm;
  }

  /** The norm itself if it is too small to count, and else 0. */
  double lost(double norm) {
    return norm < least ? norm : 0;
  }

  /** To lose an atom is right only where it is rounding beside another. */
  void check(double largest, double largestLost) {
    if (largest > most || largestLost > rounding * largest) {
      throw new IllegalArgumentException(
          "an atom is too "
              + (largest < 1 ? "small" : "large")
              + ", expected a norm of 0 or from "
              + text);
    }
  }
}
