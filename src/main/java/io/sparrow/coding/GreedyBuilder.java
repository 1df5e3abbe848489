package io.sparrow.coding;

import io.sparrow.coding.greedy.Limits;
import io.sparrow.linalg.check.Require;
import java.util.Objects;
import java.util.OptionalDouble;

/**
 * The settings that all greedy coders share. A coder stops at whichever limit it reaches first;
 * with none set, a code has d / 10 atoms, and at least one.
 *
 * <p>For one thread. Only Sparrow extends this class.
 *
 * @param <B> the coder's own builder
 */
public abstract class GreedyBuilder<B extends GreedyBuilder<B>> {
  final Dictionary dictionary;

  /** 0 until it is set. */
  private int sparsity;

  private OptionalDouble maxResidual = OptionalDouble.empty();
  private OptionalDouble maxRmsResidual = OptionalDouble.empty();

  GreedyBuilder(Dictionary dictionary) {
    this.dictionary = Objects.requireNonNull(dictionary, "dictionary");
  }

  /** Stops at this many atoms. */
  public final B sparsity(int atoms) {
    sparsity = Require.atLeast("sparsity", atoms, 1);
    return self();
  }

  /** Stops once the Euclidean norm of the residual, not its square, is at most this. */
  public final B maxResidual(double norm) {
    maxResidual = OptionalDouble.of(Require.nonNegative("maxResidual", norm));
    return self();
  }

  /** Stops once the residual's root mean square over the observed values is at most this. */
  public final B maxRmsResidual(double rms) {
    maxRmsResidual = OptionalDouble.of(Require.nonNegative("maxRmsResidual", rms));
    return self();
  }

  @SuppressWarnings("unchecked") // Each subclass passes itself as B.
  private B self() {
    return (B) this;
  }

  /** The limits as asked for or by default. */
  final Limits limits() {
    boolean bounded = maxResidual.isPresent() || maxRmsResidual.isPresent();
    int byDefault = bounded ? dictionary.dimension() : Math.max(1, dictionary.dimension() / 10);
    return new Limits(sparsity > 0 ? sparsity : byDefault, maxResidual, maxRmsResidual);
  }

  final B limits(Limits limits) {
    sparsity = limits.sparsity();
    maxResidual = limits.maxResidual();
    maxRmsResidual = limits.maxRmsResidual();
    return self();
  }
}
