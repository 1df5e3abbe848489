package io.sparrow.learning.alternating;

import static io.sparrow.kernel.factor.Triangles.BATCH;
import static io.sparrow.kernel.factor.Triangles.at;
import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.kernel.factor.SmallSystems;
import io.sparrow.kernel.rows.IndexedRows;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Qr;
import java.util.Arrays;

/** One thread's solver of the small ridge problems of Eq. 9, a signal per SIMD lane. */
final class RidgeBatch {
  /** Past this 1 / √pivot the normal equations have lost half their digits. */
  private static final double ILL_CONDITIONED = 1e4;

  /** Below this share of ‖x‖² + ‖a‖², the objective ‖x‖² − aᵀDᵀx has lost too many digits. */
  private static final double CANCELLED = 1e-3;

  private final Factorisation state;
  private final int dimension;
  private final double[] gram;
  private final IndexedRows rows;
  private final double[] residual;

  /** Per lane, the observed part of the signal less its fixed atoms. */
  private final double[] targets;

  /** Per lane, 1 for an observed value and 0 for a missing one. */
  private final double[] observed;

  private double[] atoms;
  private double mu;
  private int room = -1;
  private double[] systems;
  private double[] correlations;
  private Qr qr;
  private Matrix stacked;
  private Matrix side;
  private Matrix solution;

  /** Without a Gram matrix it computes the products that it needs. */
  RidgeBatch(Factorisation state, double[] gram) {
    this.state = state;
    this.gram = gram;
    dimension = state.dimension;
    rows = IndexedRows.ofLength(dimension);
    residual = new double[dimension];
    targets = new double[BATCH * dimension];
    observed = new double[BATCH * dimension];
    Arrays.fill(observed, 1);
  }

  /**
   * Writes the best coefficients of a range of signals and returns their objective. Given pulls, it
   * adds each atom's Σ coefficient·residual to them, and its Σ coefficient² to the energies.
   */
  double solve(
      double[] atoms,
      double mu,
      int from,
      int to,
      double[] values,
      double[] pulls,
      double[] energies) {
    this.atoms = atoms;
    this.mu = mu;
    if (room != state.capacity) {
      makeRoom();
    }
    double objective = 0;
    for (int first = from; first < to; first += BATCH) {
      int lanes = Math.min(BATCH, to - first);
      int size = 0;
      for (int lane = 0; lane < lanes; lane++) {
        size = Math.max(size, state.freeSizes[first + lane]);
      }
      for (int lane = 0; lane < BATCH; lane++) {
        pad(lane, lane < lanes ? pose(first + lane, lane, size) : 0, size);
      }
      System.arraycopy(systems, at(size, 0), correlations, 0, size * BATCH);
      SmallSystems.ops().solve(systems, size);
      for (int lane = 0; lane < lanes; lane++) {
        collect(first + lane, lane, size, values);
        objective += settle(first + lane, lane, values, pulls, energies);
      }
    }
    return objective;
  }

  private void makeRoom() {
    room = state.capacity;
    systems = new double[at(room + 1, 0)];
    correlations = new double[room * BATCH];
    qr = Qr.withCapacity(dimension + room, room);
    stacked = Matrix.zeros(dimension + room, room);
    side = Matrix.zeros(dimension + room, 1);
    solution = Matrix.zeros(room, 1);
  }

  /** Writes a signal's normal equations into a lane, and returns how many there are. */
  private int pose(int signal, int lane, int size) {
    int[] indices = state.indices;
    int first = signal * room;
    int own = state.freeSizes[signal];
    int target = lane * dimension;
    state.residualInto(signal, own, targets, target);
    if (state.mask != null) {
      for (int j = 0; j < dimension; j++) {
        observed[target + j] = state.mask.isObserved(signal, j) ? 1 : 0;
      }
      keepObserved(lane, targets, target, targets, target);
    }
    rows.dot(atoms, indices, first, first + own, targets, target, systems, at(size, 0) + lane);
    for (int i = 0, to = lane; i < own; i++, to += i * BATCH) {
      int atom = indices[first + i];
      if (gram == null) {
        keepObserved(lane, atoms, atom * dimension, residual, 0);
        rows.dot(atoms, indices, first, first + i + 1, residual, 0, systems, to);
      } else {
        for (int j = 0, row = atom * state.atomCount; j <= i; j++) {
          systems[to + j * BATCH] = gram[row + indices[first + j]];
        }
      }
      systems[to + i * BATCH] += mu;
    }
    return own;
  }

  private void keepObserved(int lane, double[] source, int from, double[] kept, int to) {
    for (int j = 0; j < dimension; j++) {
      kept[to + j] = observed[lane * dimension + j] * source[from + j];
    }
  }

  /** Fills a lane up with equations whose solution is 0. */
  private void pad(int lane, int own, int size) {
    for (int i = own; i < size; i++) {
      for (int j = 0; j <= i; j++) {
        systems[at(i, j) + lane] = i == j ? 1 : 0;
      }
      systems[at(size, i) + lane] = 0;
    }
  }

  private void collect(int signal, int lane, int size, double[] values) {
    boolean sound = true;
    for (int i = 0; i < state.freeSizes[signal]; i++) {
      sound &= systems[at(i, i) + lane] < ILL_CONDITIONED;
      values[signal * room + i] = systems[at(size, i) + lane];
    }
    for (int i = state.freeSizes[signal]; i < state.sizes[signal]; i++) {
      values[signal * room + i] = state.values[signal * room + i];
    }
    if (!sound) {
      solveByQr(signal, lane, values);
    }
  }

  /** Eq. 10, by a QR decomposition that leaves dependent atoms out. */
  private void solveByQr(int signal, int lane, double[] values) {
    int own = state.freeSizes[signal];
    Arrays.fill(stacked.array(), 0);
    for (int j = 0; j < own; j++) {
      int from = state.indices[signal * room + j] * dimension;
      for (int i = 0; i < dimension; i++) {
        stacked.set(i, j, observed[lane * dimension + i] * atoms[from + i]);
      }
      stacked.set(dimension + j, j, Math.sqrt(mu));
    }
    System.arraycopy(targets, lane * dimension, side.array(), 0, dimension);
    qr.factorPivoted(stacked);
    qr.solveInto(side, solution);
    System.arraycopy(solution.array(), 0, values, signal * room, own);
  }

  /** Returns a signal's objective. A trial step seldom needs the residual for that. */
  private double settle(int signal, int lane, double[] values, double[] pulls, double[] energies) {
    int[] indices = state.indices;
    int first = signal * room;
    int end = first + state.freeSizes[signal];
    int target = lane * dimension;
    double energy = ops().dot(targets, target, targets, target, dimension);
    double objective = energy;
    double squares = 0;
    for (int at = first; at < end; at++) {
      objective -= values[at] * correlations[(at - first) * BATCH + lane];
      squares += values[at] * values[at];
    }
    boolean cancelled = objective < CANCELLED * (energy + squares);
    if (cancelled || pulls != null) {
      rows.subtract(atoms, indices, values, first, end, targets, target, residual, 0);
      if (state.mask != null) {
        keepObserved(lane, residual, 0, residual, 0);
      }
    }
    if (pulls != null) {
      rows.spread(pulls, indices, values, first, end, residual);
      for (int at = first; at < end; at++) {
        energies[indices[at]] += values[at] * values[at];
      }
    }
    return cancelled ? ops().dot(residual, 0, residual, 0, dimension) + mu * squares : objective;
  }
}
