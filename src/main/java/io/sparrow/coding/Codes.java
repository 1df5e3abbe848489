package io.sparrow.coding;

import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.util.Arrays;
import java.util.Objects;

/**
 * The sparse codes of a batch, one per signal: a list of entries, each an atom's index and its
 * coefficient, in no promised order.
 *
 * <p>Every code has room for the same number of entries, 12 bytes each, so a coder refills a batch
 * without allocating. Threads may read it while none writes.
 */
public final class Codes {
  final int capacity;
  final int[] indices;
  final double[] values;

  private final int atomCount;
  private final int[] sizes;
  private final double[] residualNorms;
  private final StopReason[] stopReasons;

  Codes(int count, int atomCount, int capacity) {
    this.atomCount = atomCount;
    this.capacity = capacity;
    indices = new int[Require.arrayLength(count, capacity)];
    values = new double[indices.length];
    sizes = new int[count];
    residualNorms = new double[count];
    stopReasons = new StopReason[count];
    Arrays.fill(stopReasons, StopReason.CONVERGED);
  }

  /** Copies the non-zero entries of a signals × atoms matrix. The residual norms are NaN. */
  public static Codes ofDense(Matrix dense) {
    Require.finite("the code", dense);
    int capacity = 0;
    for (int signal = 0; signal < dense.rows(); signal++) {
      int size = 0;
      for (int atom = 0; atom < dense.columns(); atom++) {
        size += dense.get(signal, atom) == 0 ? 0 : 1;
      }
      capacity = Math.max(capacity, size);
    }
    Codes codes = new Codes(dense.rows(), dense.columns(), capacity);
    for (int signal = 0; signal < dense.rows(); signal++) {
      codes.setDense(
          signal, dense.array(), dense.rowStart(signal), Double.NaN, StopReason.CONVERGED);
    }
    return codes;
  }

  /** The number of signals. */
  public int count() {
    return sizes.length;
  }

  /** The number of atoms in the dictionary. */
  public int atomCount() {
    return atomCount;
  }

  /** The number of entries in a signal's code. */
  public int size(int signal) {
    return sizes[signal];
  }

  /** The atom of one entry. */
  public int index(int signal, int entry) {
    return indices[position(signal, entry)];
  }

  /** The coefficient of one entry. */
  public double value(int signal, int entry) {
    return values[position(signal, entry)];
  }

  private int position(int signal, int entry) {
    return signal * capacity + Objects.checkIndex(entry, sizes[signal]);
  }

  /** The Euclidean norm of what the code leaves of the signal, after any preparation. */
  public double residualNorm(int signal) {
    return residualNorms[signal];
  }

  /** Why the coder stopped on this signal. */
  public StopReason stopReason(int signal) {
    return stopReasons[signal];
  }

  /** Returns the codes in a new signals × atoms matrix. */
  public Matrix toDense() {
    Matrix dense = Matrix.zeros(count(), atomCount);
    toDenseInto(dense);
    return dense;
  }

  /** Overwrites a signals × atoms matrix with the codes. */
  public void toDenseInto(Matrix dense) {
    Require.shape("dense", dense, count(), atomCount);
    for (int signal = 0; signal < count(); signal++) {
      scatter(signal, dense.array(), dense.rowStart(signal));
    }
  }

  void scatter(int signal, double[] dense, int offset) {
    Arrays.fill(dense, offset, offset + atomCount, 0);
    for (int at = signal * capacity; at < signal * capacity + sizes[signal]; at++) {
      dense[offset + indices[at]] = values[at];
    }
  }

  /** Stores the non-zero ones of {@code atomCount} coefficients. */
  void setDense(int signal, double[] dense, int offset, double residualNorm, StopReason reason) {
    int at = signal * capacity;
    for (int atom = 0; atom < atomCount; atom++) {
      if (dense[offset + atom] != 0) {
        indices[at] = atom;
        values[at++] = dense[offset + atom];
      }
    }
    finish(signal, at - signal * capacity, residualNorm, reason);
  }

  /** Closes a code whose entries a coder has written from {@code signal * capacity} on. */
  void finish(int signal, int size, double residualNorm, StopReason reason) {
    sizes[signal] = size;
    residualNorms[signal] = residualNorm;
    stopReasons[signal] = reason;
  }
}
