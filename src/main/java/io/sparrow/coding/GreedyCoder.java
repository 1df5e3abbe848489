package io.sparrow.coding;

import io.sparrow.kernel.Panels;
import io.sparrow.kernel.Scores;

/** A coder that picks atoms by their correlation with the residual, one round after another. */
abstract class GreedyCoder extends Coder {
  /** Beyond this many atoms no heap gets a Gram matrix. */
  private static final int GRAM_ATOMS = 4096;

  final Limits limits;

  /** The most atoms in a code, as asked for. */
  final int sparsity;

  /** The bound on the residual norm of a signal with no value missing; negative for none. */
  final double maxResidual;

  private Panels squaredAtoms;
  private int squaredRevision = -1;

  GreedyCoder(GreedyBuilder<?> builder) {
    super(builder.dictionary);
    limits = builder.limits();
    sparsity = limits.sparsity();
    maxResidual = limits.bound(builder.dictionary.dimension());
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

  /** The unit-norm atoms squared, whose product with a mask is their squared masked norms. */
  final synchronized Panels squaredAtoms() {
    Dictionary atoms = dictionary();
    if (squaredAtoms == null) {
      squaredAtoms = new Panels(atoms.dimension(), atoms.paddedCount);
    }
    if (squaredRevision != atoms.revision) {
      squaredAtoms.packRowsAsColumns(
          atoms.atoms, atoms.inverseNorms, atoms.dimension(), atoms.atomCount(), atoms.paddedCount);
      Scores.square(squaredAtoms);
      squaredRevision = atoms.revision;
    }
    return squaredAtoms;
  }

  @Override
  public int maxEntries() {
    return limits.maxEntries(dictionary());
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
