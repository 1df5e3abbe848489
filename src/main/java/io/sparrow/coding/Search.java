package io.sparrow.coding;

import io.sparrow.kernel.Scores;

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
    bound = coder.limits.bound(load(signal, offset, mask, row));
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
          Scores.ops()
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
    Scores.ops().addProducts(-1, correlations, at, correlations, at, energies, energiesAt, width);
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

  @Override
  long sizeInBytes() {
    return super.sizeInBytes() + (2L * Integer.BYTES + Double.BYTES) * kept.length;
  }
}
