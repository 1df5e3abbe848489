package io.sparrow.learning.alternating;

import io.sparrow.coding.Codes;

/**
 * All that is kept of earlier mini-batches: for each atom its inertia, and when it was last used.
 */
final class AtomHistory {
  /** An atom is dead once the average one has been used this often without it. */
  private static final long PATIENCE = 100;

  /** Every atom resists as if it had so many ordinary uses behind it, besides its own. */
  private static final double PRIOR_USES = 2;

  private final Factorisation state;
  private final double forgetting;

  /** Per atom, the fading sum of its squared coefficients. */
  private final double[] energies;

  /** Per atom, the value of {@link #uses} after the batch that last used or revived it. */
  private final long[] lastUses;

  private long signals;
  private long uses;

  /** The largest long until a pass has ended. */
  private long usesPerPass = Long.MAX_VALUE;

  private long usesBeforePass;

  AtomHistory(Factorisation state, double forgetting) {
    this.state = state;
    this.forgetting = forgetting;
    energies = new double[state.atomCount];
    lastUses = new long[state.atomCount];
  }

  /** Sets the inertia for the update of a batch, which then joins the history. */
  void add(Codes codes, int rows) {
    double fading = Math.pow((double) signals / (signals + rows), forgetting);
    signals += rows;
    for (int atom = 0; atom < energies.length; atom++) {
      energies[atom] *= fading;
      state.inertia[atom] = energies[atom];
    }
    long entries = 0;
    double energy = 0;
    for (int row = 0; row < rows; row++) {
      entries += codes.size(row);
    }
    uses += entries;
    for (int row = 0; row < rows; row++) {
      for (int entry = 0; entry < codes.size(row); entry++) {
        double square = codes.value(row, entry) * codes.value(row, entry);
        energies[codes.index(row, entry)] += square;
        lastUses[codes.index(row, entry)] = uses;
        energy += square;
      }
    }
    for (int atom = 0; atom < energies.length; atom++) {
      state.inertia[atom] += PRIOR_USES * energy / Math.max(1, entries);
    }
  }

  void endPass() {
    usesPerPass = uses - usesBeforePass;
    usesBeforePass = uses;
  }

  /** Whether it has gone unused for a whole pass, or for longer than {@link #PATIENCE} allows. */
  boolean isDead(int atom) {
    return uses - lastUses[atom] >= Math.min(usesPerPass, PATIENCE * energies.length);
  }

  void forget(int atom) {
    energies[atom] = 0;
    lastUses[atom] = uses;
  }
}
