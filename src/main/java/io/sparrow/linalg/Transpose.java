package io.sparrow.linalg;

/**
 * Whether an operation reads a matrix as it is stored or transposed. Nothing is copied either way.
 */
public enum Transpose {
  /** As stored. */
  NO,
  /** Transposed. */
  YES;

  /** Unlike a comparison, this does not take null for {@link #NO}. */
  boolean transposes() {
    return this == YES;
  }
}
