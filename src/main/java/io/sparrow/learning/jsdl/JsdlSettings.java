package io.sparrow.learning.jsdl;

import io.sparrow.coding.Activation;
import io.sparrow.coding.Penalty;
import io.sparrow.learning.run.LearnerSettings;
import io.sparrow.linalg.check.Require;

/**
 * The settings of a JSDL fit. At most one of {@code lambda}, {@code lambdaFraction} and {@code
 * keptAtoms} is above 0.
 *
 * @param hiddenWidths the atoms of each layer but the last
 * @param lasso whether the last layer is the lasso, in place of the penalty
 */
public record JsdlSettings(
    LearnerSettings common,
    Penalty penalty,
    int[] hiddenWidths,
    Activation activation,
    boolean lasso,
    boolean rotateAtoms,
    double lambda,
    double lambdaFraction,
    int keptAtoms) {
  public JsdlSettings {
    if (lasso && keptAtoms > 0) {
      throw Require.failure("keepAtoms", keptAtoms, "a lambda, since the lasso keeps its atoms");
    }
    if (common.atoms() > 0 && keptAtoms > common.atoms()) {
      throw Require.failure(
          "keepAtoms", keptAtoms, "at most the " + common.atoms() + " atoms to start from");
    }
  }

  /** Whether a summary is not enough. */
  public boolean needsSignals() {
    return lasso || hiddenWidths.length > 0 && activation != Activation.LINEAR;
  }
}
