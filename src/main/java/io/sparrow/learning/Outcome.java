package io.sparrow.learning;

/** Why a fit ended. Later versions may add outcomes. */
public enum Outcome {
  /** The objective changed by less than the tolerance. */
  CONVERGED,
  /** Every allowed iteration ran. */
  ITERATION_CAP,
  /** The time budget ran out. */
  TIME_BUDGET,
  /** The fit was cancelled, or its thread interrupted. */
  CANCELLED
}
