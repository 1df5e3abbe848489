package io.sparrow.coding.greedy;

import io.sparrow.coding.solver.Atoms;

/** What rounding hides from a greedy coder in each precision. */
enum Rounding {
  DOUBLE(1e-13, 1e-13, 1e-7),
  SINGLE(1e-6, 1e-5, 0.04);

  /** A correlation below this share of the norm of what was correlated is rounding. */
  final double negligible;

  /**
   * By the Gram matrix, an atom depends on the chosen ones if less than this of its squared norm
   * lies outside them, per unit of the squared weights that form the rest from them.
   */
  final double dependent;

  /** Below this share of the signal's energy, the tracked residual has lost its digits. */
  final double cancelled;

  Rounding(double negligible, double dependent, double cancelled) {
    this.cancelled = cancelled;
    this.negligible = negligible;
    this.dependent = dependent;
  }

  static Rounding of(Atoms atoms) {
    return atoms.isSingle() ? SINGLE : DOUBLE;
  }
}
