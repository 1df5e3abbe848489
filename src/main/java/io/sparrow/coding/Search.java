package io.sparrow.coding;

import io.sparrow.kernel.pursuit.AtomScoreKernels;

/** One signal's way through a greedy coder: its fit so far, and how the other atoms rank. */
final class Search extends Basis {
  /** Scratch for the coders that drop atoms again: two lists of atoms, and a value for each. */
  final int[] remembered;

  final int[] kept;
  final double[] keptValues;

  /** The signal's number in its batch. */
  int row;

  int correlationsAt;
  int rounds;

  /** The number of atoms that Subspace Pursuit is working with; 0 at the start. */
  int target;

  private final GreedyCoder coder;
  private final int width;
  private final double[] correlations;
  private final double[] energies;
  private int energiesAt;
  private double bound;

  /** The two arrays hold a row for each search of a block. */
  Search(GreedyCoder coder, double[] correlations, double[] energies) {
    super(coder.dictionary(), coder.searchCapacity());
    this.coder = coder;
    this.correlations = correlations;
    this.energies = energies;
    width = coder.dictionary().paddedCount;
    remembered = new int[support.length];
    kept = new int[support.length];
    keptValues = new double[support.length];
  }

  void start(double[] signal, int offset, Mask mask, int row, int energiesAt) {
    this.row = row;
    this.energiesAt = energiesAt;
    bound = coder.bound(load(signal, offset, mask, row));
    rounds = 0;
    target = 0;
    keepFirst(0);
  }

  boolean isWithinBound() {
    return bound >= 0 && residualNorm() <= bound * scale;
  }

  /** The limit that the fit has reached, or null. */
  StopReason limitReached() {
    if (isWithinBound()) {
      return StopReason.RESIDUAL;
    }
    return size == coder.sparsity ? StopReason.SPARSITY : null;
  }

  /** Adds the best atom that this round has not tried yet, unless none would help. */
  boolean addStrongest(boolean positiveOnly) {
    while (size < support.length) {
      int atom =
          AtomScoreKernels.ops()
              .best(1, positiveOnly, correlations, correlationsAt, energies, energiesAt, width);
      if (atom < 0 || Math.abs(correlations[correlationsAt + atom]) <= NEGLIGIBLE) {
        return false;
      }
      correlations[correlationsAt + atom] = 0;
      if (add(atom)) {
        return true;
      }
    }
    return false;
  }

  /** Takes the squares of a row of correlations from the atoms' energies. */
  void discount(int at) {
    AtomScoreKernels.ops()
        .addProducts(-1, correlations, at, correlations, at, energies, energiesAt, width);
  }

  /** The norm of what the k-th atom adds to the observed values, once solved. */
  double contribution(int k) {
    return Math.abs(coefficients[k]) * Math.sqrt(energies[energiesAt + support[k]]);
  }

  /** Notes the atoms held, and returns their number. */
  int remember() {
    System.arraycopy(support, 0, remembered, 0, size);
    return size;
  }

  /** Drops each atom whose entry in {@link #keptValues} is not positive, and that entry too. */
  void keepPositive() {
    int count = 0;
    for (int k = 0; k < size; k++) {
      if (keptValues[k] > 0) {
        kept[count] = support[k];
        keptValues[count++] = keptValues[k];
      }
    }
    changeTo(kept, count);
  }

  /**
   * One round of non-negative OMP, refitted by Lawson and Hanson's active set. Returns why the
   * search is over, or else null.
   */
  StopReason advanceNonNegative() {
    solve();
    System.arraycopy(coefficients, 0, keptValues, 0, size);
    if (!addStrongest(true)) {
      return StopReason.CONVERGED;
    }
    int candidates = remember();
    int tries = 3 * candidates;
    do {
      keptValues[size - 1] = 0;
      dropNegatives();
    } while (size < candidates && --tries > 0 && readmit(candidates));
    StopReason limit = limitReached();
    // An atom that was dropped may be chosen again, so the size alone does not bound the work.
    boolean capped = tries == 0 || ++rounds > 30 + 3 * support.length;
    return limit == null && capped ? StopReason.ITERATION_CAP : limit;
  }

  /** Walks from the last non-negative fit towards least squares, dropping atoms that reach zero. */
  private void dropNegatives() {
    double[] from = keptValues;
    double[] to = coefficients;
    while (true) {
      solve();
      int blocking = -1;
      double step = Double.POSITIVE_INFINITY;
      for (int k = 0; k < size; k++) {
        double reach = from[k] == 0 ? 0 : from[k] / (from[k] - to[k]);
        if (to[k] <= 0 && reach < step) {
          step = reach;
          blocking = k;
        }
      }
      if (blocking < 0) {
        System.arraycopy(to, 0, from, 0, size);
        return;
      }
      for (int k = 0; k < size; k++) {
        from[k] += step * (to[k] - from[k]);
      }
      from[blocking] = 0;
      keepPositive();
    }
  }

  /** Takes back the dropped atom that would help most, if any would. */
  private boolean readmit(int candidates) {
    int best = -1;
    double largest = NEGLIGIBLE;
    for (int k = 0; k < candidates; k++) {
      double correlation = correlation(remembered[k]);
      if (correlation > largest) {
        largest = correlation;
        best = remembered[k];
      }
    }
    return best >= 0 && add(best);
  }

  @Override
  long sizeInBytes() {
    return super.sizeInBytes() + (2L * Integer.BYTES + Double.BYTES) * kept.length;
  }
}
