package io.sparrow.learning;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.Codes;
import io.sparrow.coding.Mask;
import io.sparrow.kernel.rows.Blocks;
import io.sparrow.kernel.rows.IndexedRows;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.check.Require;
import io.sparrow.linalg.parallel.Chunks;
import java.util.Random;

/**
 * X ≈ D·A while it is being learned: the signals, the atoms, the sparse coefficients, and the split
 * of the signals into parts that threads share.
 */
final class Factorisation {
  /** Work on the signals from {@code from} up to {@code to}, which returns its share of a sum. */
  interface Pass {
    double run(int worker, int part, int from, int to);
  }

  private static final int MOST_PARTS = 32;
  private static final int LEAST_PART = 256;

  /** Beyond this norm, or below its inverse, sums of squares are not safe. */
  private static final double LARGEST = 1e100;

  final Matrix signals;

  /** Null where no value is missing. The signals hold 0 for a missing value. */
  final Mask mask;

  final int count;
  final int atomCount;
  final int dimension;
  final Matrix atomRows;
  final double[] atoms;
  final boolean[] free;
  final int parts;

  /** Signal i has sizes[i] entries from i·capacity on. The first freeSizes[i] have free atoms. */
  final int[] sizes;

  final int[] freeSizes;
  int capacity;
  int[] indices = {};
  double[] values = {};

  private final Parallelism parallelism;
  private final Progress progress;
  private final IndexedRows rows;
  private final double[] shares;
  private final Chunks.Task runPart = this::runPart;
  private final Pass copyCodes = this::copyCodes;
  private final Pass sumErrors = this::sumErrors;
  private final double[][] residuals;
  private Pass pass;
  private Codes codes;

  /** Takes over the atoms, whose rows must lie back to back. Without progress it never stops. */
  Factorisation(
      AlternatingLearner learner, Matrix signals, Mask mask, Matrix atoms, Progress progress) {
    Require.equal("the length of an atom", atoms.columns(), signals.columns());
    this.signals = signals;
    this.mask = mask;
    this.atoms = atoms.array();
    this.progress = progress;
    free = learner.freeAtoms(atoms.rows());
    parallelism = learner.parallelism;
    atomRows = atoms;
    count = signals.rows();
    atomCount = atoms.rows();
    dimension = atoms.columns();
    sizes = new int[count];
    freeSizes = new int[count];
    // Each part may sum a gradient of its own, so it has more signals than there are atoms.
    parts = Math.min(MOST_PARTS, Blocks.count(count, Math.max(LEAST_PART, 2 * atomCount)));
    shares = new double[parts];
    residuals = new double[workers()][dimension];
    rows = IndexedRows.ofLength(dimension);

    double longest = 0;
    for (int signal = 0; signal < count; signal++) {
      longest = Math.max(longest, ops().norm(signals.array(), signals.rowStart(signal), dimension));
    }
    requireSafeScale(longest);
  }

  static void requireSafeScale(double longest) {
    if (longest != 0 && !(longest > 1 / LARGEST && longest < LARGEST)) {
      throw Require.failure("the largest norm of a signal", longest, "1e-100 to 1e100; scale them");
    }
  }

  /** Whether to drop the work under way. */
  boolean stops() {
    return progress != null && progress.isCutShort();
  }

  /** The inner product of two atoms. */
  double product(int atom, int other) {
    return ops().dot(atoms, atom * dimension, atoms, other * dimension, dimension);
  }

  /** How many threads can share a pass. */
  int workers() {
    return Chunks.workers(parallelism, parts);
  }

  /** Adds up a pass in a fixed order. The sum is NaN, and parts are skipped, after a stop. */
  double sum(Pass work) {
    pass = work;
    Chunks.run(parallelism, parts, runPart);
    double sum = 0;
    for (double share : shares) {
      sum += share;
    }
    return sum;
  }

  private void runPart(int worker, int part) {
    int from = (int) ((long) count * part / parts);
    int to = (int) ((long) count * (part + 1) / parts);
    shares[part] = stops() ? Double.NaN : pass.run(worker, part, from, to);
  }

  /** ‖X − DA‖², ignoring the mask. */
  double error() {
    return sum(sumErrors);
  }

  private double sumErrors(int worker, int part, int from, int to) {
    double[] residual = residuals[worker];
    double sum = 0;
    for (int signal = from; signal < to; signal++) {
      residualInto(signal, 0, residual, 0);
      sum += ops().dot(residual, 0, residual, 0, dimension);
    }
    return sum;
  }

  /** Copies codes, making room if one is longer than any before it. */
  void load(Codes source) {
    int longest = 0;
    for (int signal = 0; signal < count; signal++) {
      longest = Math.max(longest, source.size(signal));
    }
    if (longest > capacity) {
      capacity = Math.min(atomCount, Integer.highestOneBit(2 * longest - 1));
      indices = new int[Require.arrayLength(count, capacity)];
      values = new double[indices.length];
    }
    codes = source;
    sum(copyCodes);
  }

  private double copyCodes(int worker, int part, int from, int to) {
    for (int signal = from; signal < to; signal++) {
      int size = codes.size(signal);
      int front = signal * capacity;
      int back = front + size;
      for (int entry = 0; entry < size; entry++) {
        int atom = codes.index(signal, entry);
        int at = free[atom] ? front++ : --back;
        indices[at] = atom;
        values[at] = codes.value(signal, entry);
      }
      sizes[signal] = size;
      freeSizes[signal] = front - signal * capacity;
    }
    return 0;
  }

  /** Gives the free atoms unit norm and keeps D·A. An atom of zeros gets a random direction. */
  void normaliseAtoms(Random random) {
    double[] norms = new double[atomCount];
    for (int atom = 0; atom < atomCount; atom++) {
      norms[atom] = free[atom] ? Start.makeUnit(atomRows, atom, random) : 1;
    }
    scaleCoefficients(norms);
  }

  /** Multiplies each coefficient by its atom's factor. */
  void scaleCoefficients(double[] factors) {
    for (int signal = 0; signal < count; signal++) {
      for (int at = signal * capacity, end = at + sizes[signal]; at < end; at++) {
        values[at] *= factors[indices[at]];
      }
    }
  }

  /** Scales a vector to unit norm and returns the norm it had, or 0 if it has no direction. */
  static double normalise(double[] vector, int at, int length) {
    double norm = ops().norm(vector, at, length);
    if (!(norm >= Double.MIN_NORMAL)) {
      return 0;
    }
    ops().scale(1 / norm, vector, at, vector, at, length);
    return norm;
  }

  /** Writes what a signal's entries from {@code firstEntry} on leave of it, ignoring the mask. */
  void residualInto(int signal, int firstEntry, double[] residual, int at) {
    int first = signal * capacity;
    rows.subtract(
        atoms,
        indices,
        values,
        first + firstEntry,
        first + sizes[signal],
        signals.array(),
        signals.rowStart(signal),
        residual,
        at);
  }
}
