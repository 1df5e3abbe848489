package io.sparrow.coding.greedy;

import io.sparrow.coding.solver.Atoms;

/** What rounding hides from a greedy coder in each precision. */
enum Rounding {
  DOUBLE(1e-13, 1e-13),
  SINGLE(1e-6, 1e-5);

  /** A correlation below this share of the norm of what was correlated is rounding. */
  final double negligible;

  /**
   * By the Gram matrix, an atom depends on the chosen ones if less than this of its squared norm
   * lies outside them, per unit of the squared weights that form the rest from them.
   */
  final double dependent;

  Rounding(double negligible, double dependent) {
    this.negligible = negligible;
    this.dependent = dependent;
  }

  static Rounding of(Atoms atoms) {
    return atoms.isSingle() ? SINGLE : DOUBLE;
  }
}
