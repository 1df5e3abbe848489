package io.sparrow.learning;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.Dictionary;
import io.sparrow.linalg.Matrix;

/**
 * Improves atoms and coefficients step by step while the support, which atoms each signal uses,
 * stays fixed. {@link AlternatingLearner#newUpdate} makes one.
 *
 * <p>For one thread at a time. {@link #step} and {@link #error} allocate nothing once warm. Only
 * Sparrow extends this class.
 */
public abstract class DictionaryUpdate {
  final Factorisation state;

  private SupportObjective objective;

  DictionaryUpdate(Factorisation state) {
    this.state = state;
  }

  /** Updates once, as one iteration of the learner does, and returns the learner's objective. */
  public abstract double step();

  /** The weight of the coefficients in the objective. */
  double mu() {
    return 0;
  }

  /** Made on first use, since only SimCO's steps need it. */
  final SupportObjective objective() {
    if (objective == null) {
      objective = new SupportObjective(state);
    }
    return objective;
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
    Matrix gradient = Matrix.zeros(state.atomCount, state.dimension);
    objective().differentiate(mu(), state.values.clone(), gradient.array());
    return gradient;
  }

  /** The Frobenius norm of the {@link #gradient}. */
  public final double gradientNorm() {
    return ops().norm(gradient().array(), 0, state.atoms.length);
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
    Matrix dense = Matrix.zeros(state.count, state.atomCount);
    for (int signal = 0; signal < state.count; signal++) {
      for (int at = signal * state.capacity, end = at + state.sizes[signal]; at < end; at++) {
        dense.set(signal, state.indices[at], state.values[at]);
      }
    }
    return dense;
  }
}
