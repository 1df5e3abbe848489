package io.sparrow.learning;

import static io.sparrow.kernel.Vectors.ops;

/** Finds the worst conditioned support. Few signals need their singular values to be ruled out. */
final class ConditionNumber {
  private static final int MOST_SWEEPS = 30;

  /** Keeps rounding from ruling a support out. */
  private static final double MARGIN = 1e-12;

  private final Factorisation state;
  private final double[] factor;
  private final double[] rows;
  private double worst = 1;

  private ConditionNumber(Factorisation state) {
    this.state = state;
    int most = Math.min(state.capacity, state.dimension);
    factor = new double[most * most];
    rows = new double[most * state.dimension];
  }

  /** NaN if the fit is stopped meanwhile. */
  static double of(Factorisation state) {
    ConditionNumber[] searches = new ConditionNumber[state.workers()];

    for (int worker = 0; worker < searches.length; worker++) {
      searches[worker] = new ConditionNumber(state);
    }
    double worst = state.sum((worker, part, from, to) -> searches[worker].search(from, to));
    for (ConditionNumber search : searches) {
      worst = Math.max(worst, search.worst);
    }
    return worst;
  }

  private double search(int from, int to) {
    for (int signal = from; signal < to && worst < Double.POSITIVE_INFINITY; signal++) {
      int size = state.sizes[signal];
      if (size > state.dimension) {
        worst = Double.POSITIVE_INFINITY;
      } else if (size > 1 && !isSurelyBetter(signal * state.capacity, size)) {
        worst = Math.max(worst, singularValueRatio(signal * state.capacity, size));
      }
    }
    return 0;
  }

  /** It is if its Gram matrix, less Gershgorin's bound over worst², has a Cholesky factor. */
  private boolean isSurelyBetter(int first, int size) {
    int dimension = state.dimension;
    for (int i = 0; i < size; i++) {
      for (int j = 0; j <= i; j++) {
        int a = state.indices[first + i];
        int b = state.indices[first + j];
        factor[i * size + j] =
            factor[j * size + i] =
                ops().dot(state.atoms, a * dimension, state.atoms, b * dimension, dimension);
      }
    }
    double largest = 0;
    for (int i = 0; i < size; i++) {
      double sum = 0;
      for (int j = 0; j < size; j++) {
        sum += Math.abs(factor[i * size + j]);
      }
      largest = Math.max(largest, sum);
    }
    double shift = largest * (1 / (worst * worst) + MARGIN);
    for (int j = 0; j < size; j++) {
      double pivot = factor[j * size + j] - shift;
      if (!(pivot > 0)) {
        return false;
      }
      for (int i = j + 1; i < size; i++) {
        double multiple = factor[j * size + i] / pivot;
        for (int k = i; k < size; k++) {
          factor[i * size + k] -= multiple * factor[j * size + k];
        }
      }
    }
    return true;
  }

  /** Jacobi's rotations make the atoms orthogonal; their norms are then the singular values. */
  private double singularValueRatio(int first, int size) {
    int dimension = state.dimension;
    for (int i = 0; i < size; i++) {
      System.arraycopy(
          state.atoms, state.indices[first + i] * dimension, rows, i * dimension, dimension);
    }
    boolean rotated = true;
    for (int sweep = 0; sweep < MOST_SWEEPS && rotated; sweep++) {
      rotated = false;
      for (int i = 1; i < size; i++) {
        for (int j = 0; j < i; j++) {
          rotated |= rotate(i * dimension, j * dimension, dimension);
        }
      }
    }
    double largest = 0;
    double smallest = Double.POSITIVE_INFINITY;
    for (int i = 0; i < size; i++) {
      double norm = ops().norm(rows, i * dimension, dimension);
      largest = Math.max(largest, norm);
      smallest = Math.min(smallest, norm);
    }
    return smallest == 0 ? Double.POSITIVE_INFINITY : largest / smallest;
  }

  private boolean rotate(int p, int q, int length) {
    double pp = ops().dot(rows, p, rows, p, length);
    double qq = ops().dot(rows, q, rows, q, length);
    double pq = ops().dot(rows, p, rows, q, length);
    if (!(Math.abs(pq) > MARGIN * Math.sqrt(pp * qq))) {
      return false;
    }
    double cotangent = (qq - pp) / (2 * pq);
    double tangent = 1 / (cotangent + Math.copySign(Math.hypot(1, cotangent), cotangent));
    double cosine = 1 / Math.sqrt(1 + tangent * tangent);
    for (int i = 0; i < length; i++) {
      double held = rows[p + i];
      rows[p + i] = cosine * (held - tangent * rows[q + i]);
      rows[q + i] = cosine * (tangent * held + rows[q + i]);
    }
    return true;
  }
}
