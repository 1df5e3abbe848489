package io.sparrow.learning;

import static io.sparrow.kernel.Vectors.OPS;

import io.sparrow.linalg.internal.Require;
import java.util.Arrays;
import java.util.Random;

/**
 * One sweep of K-SVD. An atom d with coefficients a is refitted to E = R + a·dᵀ over the signals
 * that use it, where R is the residual. E is never formed.
 */
final class KSvdUpdate extends DictionaryUpdate {
  private static final int MOST_POWER_ITERATIONS = 1000;
  private static final double SETTLED = 1e-12;

  private final boolean exact;
  private final int dimension;
  private final double[] residuals;
  private final double[] fresh;
  private final double[] next;
  private final Random random = new Random(0);
  private final Factorisation.Pass formResiduals = this::formResiduals;

  /** The entries of atom j are listed in {@link #uses} from starts[j] up to starts[j + 1]. */
  private final int[] starts;

  private int[] uses = {};

  KSvdUpdate(Factorisation state, boolean exact) {
    super(state);
    this.exact = exact;
    dimension = state.dimension;
    residuals = new double[Require.arrayLength(state.count, dimension)];
    fresh = new double[dimension];
    next = new double[dimension];
    starts = new int[state.atomCount + 2];
  }

  @Override
  public double step() {
    state.sum(formResiduals);
    listUses();
    for (int atom = 0; atom < state.atomCount && !state.stop.getAsBoolean(); atom++) {
      if (aim(atom)) {
        if (exact) {
          converge(atom);
        }
        refit(atom);
      }
    }
    return OPS.dot(residuals, 0, residuals, 0, residuals.length);
  }

  private double formResiduals(int worker, int part, int from, int to) {
    for (int signal = from; signal < to; signal++) {
      state.residualInto(signal, 0, residuals, signal * dimension);
    }
    return 0;
  }

  /** A counting sort of the entries by atom. */
  private void listUses() {
    if (uses.length != state.indices.length) {
      uses = new int[state.indices.length];
    }
    Arrays.fill(starts, 0);
    for (int signal = 0; signal < state.count; signal++) {
      for (int at = signal * state.capacity, end = at + state.sizes[signal]; at < end; at++) {
        starts[state.indices[at] + 2]++;
      }
    }
    for (int i = 1; i < starts.length; i++) {
      starts[i] += starts[i - 1];
    }
    for (int signal = 0; signal < state.count; signal++) {
      for (int at = signal * state.capacity, end = at + state.sizes[signal]; at < end; at++) {
        uses[starts[state.indices[at] + 1]++] = at;
      }
    }
  }

  /** fresh ← Eᵀa, normalised. Returns whether any signal uses the atom. */
  private boolean aim(int atom) {
    Arrays.fill(fresh, 0);
    double energy = 0;
    for (int use = starts[atom]; use < starts[atom + 1]; use++) {
      double value = state.values[uses[use]];
      OPS.addScaled(value, residuals, residualAt(use), fresh, 0, dimension);
      energy += value * value;
    }
    OPS.addScaled(energy, state.atoms, atom * dimension, fresh, 0, dimension);
    if (Factorisation.normalise(fresh, 0, dimension) == 0) {
      System.arraycopy(state.atoms, atom * dimension, fresh, 0, dimension);
    }
    return starts[atom] < starts[atom + 1];
  }

  /** Repeats fresh ← EᵀE·fresh, normalised, until that is the leading singular vector. */
  private void converge(int atom) {
    // A nudge, since the iteration would never leave a lesser singular vector.
    for (int i = 0; i < dimension; i++) {
      fresh[i] += 1e-4 * (random.nextDouble() - 0.5);
    }
    Factorisation.normalise(fresh, 0, dimension);
    double change = 1;
    for (int i = 0; i < MOST_POWER_ITERATIONS && change > SETTLED; i++) {
      Arrays.fill(next, 0);
      double overlap = OPS.dot(state.atoms, atom * dimension, fresh, 0, dimension);
      double along = 0;
      for (int use = starts[atom]; use < starts[atom + 1]; use++) {
        double value = bestValue(use, overlap);
        OPS.addScaled(value, residuals, residualAt(use), next, 0, dimension);
        along += value * state.values[uses[use]];
      }
      OPS.addScaled(along, state.atoms, atom * dimension, next, 0, dimension);
      if (Factorisation.normalise(next, 0, dimension) == 0 || state.stop.getAsBoolean()) {
        return;
      }
      OPS.addScaled(-1, next, 0, fresh, 0, dimension);
      change = OPS.norm(fresh, 0, dimension);
      System.arraycopy(next, 0, fresh, 0, dimension);
    }
  }

  /** d ← fresh and a ← E·fresh, with the residuals kept in step. */
  private void refit(int atom) {
    int at = atom * dimension;
    double overlap = OPS.dot(state.atoms, at, fresh, 0, dimension);
    // Backwards, since the residuals that were read last are still in the cache.
    for (int use = starts[atom + 1] - 1; use >= starts[atom]; use--) {
      double value = bestValue(use, overlap);
      int residual = residualAt(use);
      OPS.addScaled(state.values[uses[use]], state.atoms, at, residuals, residual, dimension);
      OPS.addScaled(-value, fresh, 0, residuals, residual, dimension);
      state.values[uses[use]] = value;
    }
    System.arraycopy(fresh, 0, state.atoms, at, dimension);
  }

  /** One entry of E·fresh, given dᵀfresh. */
  private double bestValue(int use, double overlap) {
    return OPS.dot(residuals, residualAt(use), fresh, 0, dimension)
        + overlap * state.values[uses[use]];
  }

  private int residualAt(int use) {
    return uses[use] / state.capacity * dimension;
  }
}
