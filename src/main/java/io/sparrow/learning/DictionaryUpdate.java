package io.sparrow.learning;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.Dictionary;
import io.sparrow.learning.alternating.AtomUpdate;
import io.sparrow.learning.alternating.ConditionNumber;
import io.sparrow.learning.alternating.Factorisation;
import io.sparrow.learning.alternating.SupportObjective;
import io.sparrow.linalg.Matrix;

/**
 * Improves atoms and coefficients step by step while the support, which atoms each signal uses,
 * stays fixed. {@link AlternatingLearner#newUpdate} makes one.
 *
 * <p>For one thread at a time. {@link #step} and {@link #error} allocate nothing once warm. Only
 * Sparrow extends this class.
 */
public class DictionaryUpdate {
  private final Factorisation state;
  private final AtomUpdate update;

  /** Made for the first gradient. */
  private SupportObjective objective;

  DictionaryUpdate(Factorisation state, AtomUpdate update) {
    this.state = state;
    this.update = update;
  }

  /** Updates once, as one iteration of the learner does, and returns the learner's objective. */
  public double step() {
    return update.step();
  }

  /** ‖X − DA‖², with the present atoms and coefficients. */
  public final double error() {
    return state.error();
  }

  /**
   * Returns the gradient of the SimCO paper's f(D) along the atoms' spheres, one row per atom, in a
   * new matrix. SimCO takes the μ of its latest step, or else of its first; the others take 0.
   */
  public final Matrix gradient() {
    if (objective == null) {
      objective = new SupportObjective(state);
    }
    return objective.gradient(update.mu());
  }

  /** The Frobenius norm of the {@link #gradient}. */
  public final double gradientNorm() {
    double[] gradient = gradient().array();
    return ops().norm(gradient, 0, gradient.length);
  }

  /**
   * The SimCO paper's κ(D): the largest ratio, over the signals, of the extreme singular values of
   * the atoms that a signal uses. A ratio beyond about 1e7 counts as infinite.
   */
  public final double conditionNumber() {
    return ConditionNumber.of(state);
  }

  /** Returns a copy of the present atoms. */
  public final Dictionary dictionary() {
    return Dictionary.of(state.atomRows);
  }

  /** Returns the present coefficients in a new signals × atoms matrix. */
  public final Matrix coefficients() {
    return state.coefficients();
  }
}
