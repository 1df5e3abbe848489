package io.sparrow.linalg;

import io.sparrow.linalg.check.SizeChecks;
import java.util.Locale;

/** The type in which a dictionary is held, and its long passes are computed. */
public enum Precision {
  /** {@code double} throughout, with about 16 digits. */
  DOUBLE,
  /**
   * {@code float}, with about 7 digits, in half the memory and at up to twice the speed. Small
   * solves, residuals and long sums stay in {@code double}.
   */
  SINGLE;

  /** One of {@code single} and {@code double}. */
  public static Precision named(String name) {
    for (Precision precision : values()) {
      if (precision.toString().equals(name)) {
        return precision;
      }
    }
    throw SizeChecks.failure("precision", name, "single or double");
  }

  /** The name that {@link #named} takes. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
