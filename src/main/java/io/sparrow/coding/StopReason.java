package io.sparrow.coding;

/** Why a coder stopped working on a signal. Later versions may add reasons. */
public enum StopReason {
  /** The code has as many atoms as were asked for. */
  SPARSITY,
  /** The residual norm is within its bound. */
  RESIDUAL,
  /** No further atom, step or iteration would help. */
  CONVERGED,
  /** The coder reached the cap on its work first, so the code may not be the best one. */
  ITERATION_CAP
}
