package io.sparrow.coding;

import io.sparrow.coding.greedy.GreedyAlgorithm;
import io.sparrow.coding.greedy.GreedyAlgorithm.Rule;
import io.sparrow.coding.greedy.Limits;
import java.util.OptionalDouble;

/**
 * A coder that picks atoms by their correlation with the residual, one round after another, until
 * it reaches a limit. Only Sparrow extends this class.
 */
public abstract class GreedyCoder extends Coder {
  final Limits limits;

  GreedyCoder(Dictionary dictionary, Rule rule, Limits limits) {
    super(dictionary, new GreedyAlgorithm(rule, limits));
    this.limits = limits;
  }

  /** The most atoms in a code, as asked for or by default. */
  public final int sparsity() {
    return limits.sparsity();
  }

  /** The bound on the Euclidean norm of the residual, if there is one. */
  public final OptionalDouble maxResidual() {
    return limits.maxResidual();
  }

  /** The bound on the root mean square of the residual, if there is one. */
  public final OptionalDouble maxRmsResidual() {
    return limits.maxRmsResidual();
  }

  /** Starts new settings from this coder's, over the same dictionary. */
  public abstract GreedyBuilder<?> toBuilder();
}
