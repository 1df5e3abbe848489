package io.sparrow.coding.admm;

import io.sparrow.linalg.Cholesky;
import io.sparrow.linalg.Matrix;
import java.util.Arrays;

/**
 * The cached factors of {@link Admm}: (G + ρI)⁻¹ for one Gram matrix G and a fixed ladder of ρ,
 * each from a Cholesky factor. Keeping the inverse makes an iteration one product.
 *
 * <p>A rung is computed, and its 8·K² bytes allocated, when it is first used. Its values depend on
 * G alone, so threads may share a ladder as long as none calls {@link #reload}.
 */
public final class RidgeLadder {
  /** The number of rungs. Each has four times the ρ of the one below. */
  public static final int RUNGS = 12;

  /** The rung whose ρ is the mean of the diagonal of G. */
  public static final int UNIT_RUNG = 9;

  private final int capacity;
  private final Cholesky cholesky;
  private final double[][] storage = new double[RUNGS][];
  private final Matrix[] inverses = new Matrix[RUNGS];
  private final boolean[] current = new boolean[RUNGS];
  private Matrix gram;
  private double unit;

  /** Keeps the matrix, which must be symmetric, without copying it. */
  public RidgeLadder(Matrix gram) {
    capacity = gram.rows();
    cholesky = Cholesky.withCapacity(capacity);
    reload(gram);
  }

  /** Starts over with another matrix, no larger than the first, or with the same one changed. */
  public synchronized void reload(Matrix newGram) {
    gram = newGram;
    Arrays.fill(current, false);
    double trace = 0;
    for (int i = 0; i < size(); i++) {
      trace += gram.get(i, i);
    }
    unit = trace > 0 ? trace / size() : 1;
  }

  /** K, the size of G. */
  public int size() {
    return gram.rows();
  }

  /** The ρ of a rung. */
  public double rho(int rung) {
    return Math.scalb(unit, 2 * (rung - UNIT_RUNG));
  }

  /** (G + ρI)⁻¹, in rows of {@link #size} values. */
  public synchronized double[] inverse(int rung) {
    if (!current[rung]) {
      int size = size();
      if (storage[rung] == null) {
        storage[rung] = new double[capacity * capacity];
      }
      if (inverses[rung] == null || inverses[rung].rows() != size) {
        inverses[rung] = Matrix.wrap(storage[rung], 0, size, size, size);
      }
      Matrix inverse = inverses[rung];
      gram.copyInto(inverse);
      addToDiagonal(inverse, rho(rung));
      cholesky.factor(inverse);
      Arrays.fill(storage[rung], 0, size * size, 0);
      addToDiagonal(inverse, 1);
      cholesky.solveInto(inverse, inverse);
      current[rung] = true;
    }
    return storage[rung];
  }

  private static void addToDiagonal(Matrix matrix, double value) {
    for (int i = 0; i < matrix.rows(); i++) {
      matrix.set(i, i, matrix.get(i, i) + value);
    }
  }
}
