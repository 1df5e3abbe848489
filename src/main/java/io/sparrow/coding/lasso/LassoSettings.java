package io.sparrow.coding.lasso;

import io.sparrow.coding.solver.ScalableAlgorithm;

/**
 * The problem that a lasso solver is given, and the cap on its work.
 *
 * @param lambda the weight of the penalty
 * @param nonNegative whether every coefficient is kept at 0 or above
 * @param maxIterations the cap for one signal
 * @param tolerance the relative size of its residuals at which ADMM stops
 */
public record LassoSettings(
    double lambda, boolean nonNegative, int maxIterations, double tolerance) {
  LassoSettings scaled(double factor) {
    return new LassoSettings(
        ScalableAlgorithm.times(lambda, factor), nonNegative, maxIterations, tolerance);
  }

  @Override
  public String toString() {
    return "lambda="
        + lambda
        + (nonNegative ? ", nonNegative" : "")
        + ", maxIterations="
        + maxIterations;
  }
}
