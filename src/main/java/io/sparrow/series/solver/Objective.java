package io.sparrow.series.solver;

/**
 * ½‖x − Σ z ∗ d‖² + λ‖z‖₁, which at λ = 0 is a plain fit.
 *
 * @param slack how far a correlation may miss its optimality condition
 */
public record Objective(double lambda, boolean nonNegative, double slack) {
  /** By how much the correlation of an entry with this value misses its optimality condition. */
  double violation(double value, double correlation) {
    if (value != 0) {
      return Math.abs(correlation - Math.copySign(lambda, value));
    }
    return (nonNegative ? correlation : Math.abs(correlation)) - lambda;
  }
}
