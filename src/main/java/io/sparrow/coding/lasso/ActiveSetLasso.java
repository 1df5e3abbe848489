package io.sparrow.coding.lasso;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.StopReason;
import io.sparrow.coding.solver.Atoms;
import io.sparrow.coding.solver.CodeTable;
import io.sparrow.coding.solver.CorrelationSolver;
import io.sparrow.kernel.pursuit.Pursuit;
import io.sparrow.kernel.rows.IndexedRows;

/**
 * The lasso by an active set: Goldfarb and Idnani's method, applied to the lasso's dual.
 *
 * <p>A code is optimal when each atom's correlation with the residual is within its bound λ, and
 * those of the active atoms are at it. An atom over its bound enters: its coefficient grows while
 * the active ones move so as to stay at their bounds, and any that reaches zero leaves. Every move
 * lowers the objective, so ties cannot cycle, and an atom that depends on the active ones just
 * pushes one of them out.
 *
 * <p>All of it is in terms of the unit-norm atoms, where atom j's bound is λ / ‖d_j‖.
 */
final class ActiveSetLasso extends CorrelationSolver {
  /** An excess below this share of the signal's and the coefficients' size is rounding. */
  private static final double NEGLIGIBLE = 1e-13;

  /** The rounding in an atom's squared distance from the active ones, per unit of their weights. */
  private static final double DEPENDENT = 1e-14;

  /** Between surveys, atoms enter that have this share of the largest excess. */
  private static final double SHARE = 0.3;

  /** After this many atoms that no longer qualify, a survey is out of date. */
  private static final int MISSES = 4;

  private final LassoSettings settings;
  private final double[] gram;
  private final IndexedRows gramRows;
  private final InverseFactor factor;
  private final int[] support;
  private final double[] signs;
  private final double[] coefficients;
  private final double[] overlaps;
  private final double[] drifts;
  private final double[] excesses;
  private final double[] residual;

  private double[] signal;
  private int signalAt;
  private int correlationsAt;
  private int size;
  private int iterations;

  ActiveSetLasso(Atoms atoms, LassoSettings settings) {
    super(atoms);
    this.settings = settings;
    int capacity = capacity(atoms);
    gram = atoms.gram();
    gramRows = IndexedRows.ofLength(atoms.paddedCount);
    factor = new InverseFactor(capacity);
    support = new int[capacity];
    signs = new double[capacity];
    coefficients = new double[capacity];
    overlaps = new double[capacity];
    drifts = new double[capacity];
    excesses = new double[atoms.paddedCount];
    residual = new double[atoms.dimension()];
  }

  /** The most atoms that are active at once, which are independent. */
  static int capacity(Atoms atoms) {
    return Math.min(atoms.dimension(), atoms.count());
  }

  @Override
  protected void solve(double[] signal, int offset, int correlationsAt, CodeTable codes, int row) {
    this.signal = signal;
    this.signalAt = offset;
    this.correlationsAt = correlationsAt;
    size = 0;
    iterations = 0;
    factor.clear();
    StopReason reason = descend(ops().norm(signal, offset, residual.length));
    int at = row * codes.capacity;
    for (int i = 0; i < size; i++) {
      if (signs[i] * coefficients[i] > 0) {
        codes.indices[at] = support[i];
        codes.values[at++] = coefficients[i] * atoms.inverseNorms[support[i]];
      }
    }
    formResidual();
    codes.finish(row, at - row * codes.capacity, ops().norm(residual, 0, residual.length), reason);
  }

  private StopReason descend(double signalNorm) {
    while (true) {
      double rounding = NEGLIGIBLE * (signalNorm + ops().dot(signs, 0, coefficients, 0, size));
      boolean drifted = survey() > rounding;
      int atom = Pursuit.ops().strongest(excesses, 0, excesses.length);
      // Well above the drift, which a copy of an active atom shows as its excess.
      double least = 4 * rounding;
      if (!drifted && excesses[atom] <= least) {
        return StopReason.CONVERGED;
      }
      if (iterations == settings.maxIterations()) {
        return StopReason.ITERATION_CAP;
      }
      if (drifted) {
        refit();
      } else if (!admit(atom, Math.max(least, SHARE * excesses[atom]))) {
        return StopReason.ITERATION_CAP;
      }
    }
  }

  /**
   * Finds by how much each inactive atom exceeds its bound, and returns how far rounding has moved
   * the active ones from theirs.
   */
  private double survey() {
    if (gram == null && size > 0) {
      formResidual();
      atoms.correlate(residual, 0, residual.length, 1, excesses, product);
    } else {
      gramRows.subtract(
          gram, support, coefficients, 0, size, correlations, correlationsAt, excesses, 0);
    }
    double drift = 0;
    for (int i = 0; i < size; i++) {
      drifts[i] = excesses[support[i]] - signs[i] * bound(support[i]);
      drift = Math.max(drift, Math.abs(drifts[i]));
      excesses[support[i]] = 0;
    }
    keepExcesses(excesses, atoms.inverseNorms, settings.lambda(), settings.nonNegative());
    return drift;
  }

  private static void keepExcesses(
      double[] values, double[] inverseNorms, double lambda, boolean nonNegative) {
    for (int j = 0; j < values.length; j++) {
      double pull = nonNegative ? values[j] : Math.abs(values[j]);
      values[j] = Math.max(0, pull - lambda * inverseNorms[j]);
    }
  }

  /**
   * Lets in the surveyed atoms, strongest first, that still exceed their bounds by more than {@code
   * least}. Checking one costs far less than another survey. Returns whether any entered.
   */
  private boolean admit(int atom, double least) {
    int before = iterations;
    int missed = 0;
    while (excesses[atom] > least && missed < MISSES && iterations < settings.maxIterations()) {
      gatherOverlaps(atom, size);
      double correlation =
          correlations[correlationsAt + atom] - ops().dot(overlaps, 0, coefficients, 0, size);
      double sign = settings.nonNegative() ? 1 : Math.copySign(1, correlation);
      double excess = sign * correlation - bound(atom);
      if (excess > least / 2 && enter(atom, sign, excess)) {
        iterations++;
      } else {
        missed++;
      }
      excesses[atom] = 0;
      atom = Pursuit.ops().strongest(excesses, 0, excesses.length);
    }
    return iterations > before;
  }

  /** Grows an atom's coefficient until its excess is gone, unless rounding hides where that is. */
  private boolean enter(int atom, double sign, double excess) {
    double grown = 0;
    while (true) {
      double outside = 1 - factor.solve(overlaps);
      double noise = noise();
      double full = excess / Math.max(outside, noise);
      int leaving = firstToVanish(-sign, full);
      if (leaving < 0 && (outside <= noise || size == support.length)) {
        return grown > 0;
      }
      double step = leaving < 0 ? full : sign * coefficients[leaving] / factor.solution[leaving];
      ops().addScaled(-sign * step, factor.solution, 0, coefficients, 0, size);
      grown += step;
      if (leaving < 0) {
        factor.append(outside);
        support[size] = atom;
        signs[size] = sign;
        coefficients[size++] = sign * grown;
        return true;
      }
      excess -= step * outside;
      factor.remove(leaving);
      forget(leaving);
    }
  }

  /** Factors the active atoms afresh, and takes a Newton step back to their bounds. */
  private void refit() {
    iterations++;
    factor.clear();
    for (int i = 0; i < size; i++) {
      gatherOverlaps(support[i], i);
      factor.append(Math.max(DEPENDENT, 1 - factor.solve(overlaps)));
    }
    factor.solve(drifts);
    int leaving = firstToVanish(1, 1);
    double step = leaving < 0 ? 1 : -coefficients[leaving] / factor.solution[leaving];
    ops().addScaled(step, factor.solution, 0, coefficients, 0, size);
    if (leaving >= 0) {
      factor.remove(leaving);
      forget(leaving);
    }
  }

  /** The entry that reaches zero first along ± the last solution, or −1 if none does in time. */
  private int firstToVanish(double direction, double longestStep) {
    int first = -1;
    for (int i = 0; i < size; i++) {
      double rate = -direction * signs[i] * factor.solution[i];
      double room = signs[i] * coefficients[i];
      if (room < longestStep * rate && rate > 0) {
        longestStep = room / rate;
        first = i;
      }
    }
    return first;
  }

  private double noise() {
    return DEPENDENT * (1 + ops().dot(factor.solution, 0, factor.solution, 0, size));
  }

  private void forget(int entry) {
    size--;
    support[entry] = support[size];
    signs[entry] = signs[size];
    coefficients[entry] = coefficients[size];
    overlaps[entry] = overlaps[size];
  }

  private double bound(int atom) {
    return settings.lambda() * atoms.inverseNorms[atom];
  }

  /** An atom's products with the first {@code count} active ones. */
  private void gatherOverlaps(int atom, int count) {
    if (gram != null) {
      for (int i = 0; i < count; i++) {
        overlaps[i] = gram[atom * excesses.length + support[i]];
      }
      return;
    }
    int d = residual.length;
    ops().scale(atoms.inverseNorms[atom], atoms.values, atom * d, residual, 0, d);
    for (int i = 0; i < count; i++) {
      overlaps[i] =
          ops().dot(residual, 0, atoms.values, support[i] * d, d) * atoms.inverseNorms[support[i]];
    }
  }

  private void formResidual() {
    System.arraycopy(signal, signalAt, residual, 0, residual.length);
    for (int i = 0; i < size; i++) {
      atoms.addAtom(-coefficients[i] * atoms.inverseNorms[support[i]], support[i], residual, 0);
    }
  }

  @Override
  public long sizeInBytes() {
    return super.sizeInBytes()
        + factor.sizeInBytes()
        + Double.BYTES * (4L * support.length + excesses.length + residual.length)
        + (long) Integer.BYTES * support.length;
  }
}
