package io.sparrow.coding;

import io.sparrow.io.archive.Archive;
import java.util.OptionalDouble;

/**
 * A coder that picks atoms by their correlation with the residual, one round after another, until
 * it reaches a limit. Only Sparrow extends this class.
 */
public abstract class GreedyCoder extends Coder {
  /** Beyond this many atoms no heap gets a Gram matrix. */
  private static final int GRAM_ATOMS = 4096;

  /** The most atoms in a code, as asked for. */
  final int sparsity;

  /** The bound on the residual norm of a signal with no value missing; negative for none. */
  final double maxResidual;

  /** The two bounds as they were set; negative for none. */
  private final double normBound;

  private final double rmsBound;

  GreedyCoder(GreedyBuilder<?> builder) {
    super(builder.dictionary);
    sparsity = builder.atomLimit();
    normBound = builder.maxResidual;
    rmsBound = builder.maxRmsResidual;
    maxResidual = bound(builder.dictionary.dimension());
  }

  /** The most atoms in a code, as asked for or by default. */
  public final int sparsity() {
    return sparsity;
  }

  /** The bound on the Euclidean norm of the residual, if there is one. */
  public final OptionalDouble maxResidual() {
    return normBound < 0 ? OptionalDouble.empty() : OptionalDouble.of(normBound);
  }

  /** The bound on the root mean square of the residual, if there is one. */
  public final OptionalDouble maxRmsResidual() {
    return rmsBound < 0 ? OptionalDouble.empty() : OptionalDouble.of(rmsBound);
  }

  /** Starts new settings from this coder's, over the same dictionary. */
  public abstract GreedyBuilder<?> toBuilder();

  /** The norm at which a signal with this many observed values is done; negative for none. */
  final double bound(int observed) {
    return Math.max(normBound, rmsBound < 0 ? -1 : rmsBound * Math.sqrt(observed));
  }

  /** Takes one round, from fresh correlations. Returns why the search is over, or else null. */
  abstract StopReason advance(Search search);

  /** The most atoms that a search holds at once. */
  int searchCapacity() {
    return maxEntries();
  }

  /** The faster way to code whole signals, from the Gram matrix; null if there is none. */
  Workspace newGramWorkspace() {
    return null;
  }

  /** Depends on the shape alone, so that the codes do not change with the size of the heap. */
  final boolean suitsGram() {
    return dictionary().atomCount() <= GRAM_ATOMS;
  }

  final void saveLimits(String name, Archive archive) {
    archive.put("coder", name);
    archive.put("sparsity", sparsity);
    if (normBound >= 0) {
      archive.put("max_residual", normBound);
    }
    if (rmsBound >= 0) {
      archive.put("max_rms_residual", rmsBound);
    }
  }

  @Override
  public int maxEntries() {
    return Math.min(sparsity, Math.min(dimension(), dictionary().atomCount()));
  }

  @Override
  public boolean acceptsMask() {
    return true;
  }

  @Override
  public Workspace newWorkspace() {
    return new GreedyWorkspace(this);
  }
}
