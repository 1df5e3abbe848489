package io.sparrow.coding;

import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.check.Require;
import java.io.IOException;
import java.util.Objects;
import java.util.OptionalDouble;

/**
 * The settings that all greedy coders share. A coder stops at whichever limit it reaches first;
 * with none set, a code has d / 10 atoms, and at least one.
 *
 * <p>For one thread. Its setters allocate nothing. Only Sparrow extends this class.
 *
 * @param <B> the coder's own builder
 */
public abstract class GreedyBuilder<B extends GreedyBuilder<B>> {
  final Dictionary dictionary;

  private int sparsity;

  /** Negative for no bound. */
  double maxResidual = -1;

  double maxRmsResidual = -1;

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
    maxResidual = Require.nonNegative("maxResidual", norm);
    return self();
  }

  /** Stops once the residual's root mean square over the observed values is at most this. */
  public final B maxRmsResidual(double rms) {
    maxRmsResidual = Require.nonNegative("maxRmsResidual", rms);
    return self();
  }

  @SuppressWarnings("unchecked") // Each subclass passes itself as B.
  private B self() {
    return (B) this;
  }

  /** The most atoms in a code, as asked for or by default. */
  final int atomLimit() {
    if (sparsity > 0) {
      return sparsity;
    }
    boolean bounded = maxResidual >= 0 || maxRmsResidual >= 0;
    return bounded ? dictionary.dimension() : Math.max(1, dictionary.dimension() / 10);
  }

  final B limits(int atoms, OptionalDouble norm, OptionalDouble rms) {
    norm.ifPresent(this::maxResidual);
    rms.ifPresent(this::maxRmsResidual);
    return sparsity(atoms);
  }

  final B load(Archive archive) throws IOException {
    if (archive.has("max_residual")) {
      maxResidual(archive.number("max_residual"));
    }
    if (archive.has("max_rms_residual")) {
      maxRmsResidual(archive.number("max_rms_residual"));
    }
    return sparsity(archive.integer("sparsity"));
  }
}
