package io.sparrow.learning.alternating;

/** What an alternating learner supplies: a way to improve a factorisation on a fixed support. */
public interface AtomUpdate {
  /** Updates the atoms and coefficients once, and returns the learner's objective. */
  double step();

  /** The share of their last move by which the atoms go on before the next coding. */
  default double momentum() {
    return 0;
  }

  /** The weight of the coefficients in that objective. */
  default double mu() {
    return 0;
  }
}
