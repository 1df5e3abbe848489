package io.sparrow.series.solver;

import io.sparrow.kernel.rows.Padding;
import io.sparrow.kernel.rows.Vectors;
import java.util.Arrays;

/**
 * An exact lasso over a few entries, by an active set. Their Gram matrix is swept on the members A,
 * so that the row of any other entry j holds G_AA⁻¹G_Aj at the members and the Schur complement
 * elsewhere: all that a move of j needs in order to keep the members optimal.
 */
final class Tableau {
  static final int CAPACITY = 128;

  /** An entry with less than this share of its energy outside the members' span depends on them. */
  private static final double DEPENDENT = 1e-11;

  private static final int MOVES_PER_ENTRY = 4;
  private static final int NONE = -1;

  final double[] values = new double[CAPACITY];
  final double[] correlations = new double[CAPACITY];
  final double[] energies = new double[CAPACITY];

  private final double[] rows = new double[CAPACITY * CAPACITY];

  /** The sign of each member's value, and zero for the others. */
  private final double[] signs = new double[CAPACITY];

  private int size;
  private int stride;

  void reset(int entries) {
    size = entries;
    stride = Padding.padded(entries);
    Arrays.fill(signs, 0, size, 0);
    Arrays.fill(rows, 0, size * stride, 0);
  }

  void setOverlap(int i, int j, double overlap) {
    rows[i * stride + j] = overlap;
    rows[j * stride + i] = overlap;
  }

  /** Moves the values to the optimum, or towards it if the cap on moves comes first. */
  void solve(Objective objective) {
    for (int j = 0; j < size; j++) {
      if (values[j] != 0) {
        move(j, objective.lambda());
      }
    }
    for (int moves = 0; moves < MOVES_PER_ENTRY * size; moves++) {
      int worst = worstOutsider(objective);
      if (worst == NONE) {
        return;
      }
      move(worst, objective.lambda());
    }
  }

  private int worstOutsider(Objective objective) {
    int worst = NONE;
    double largest = objective.slack() / 2;
    for (int j = 0; j < size; j++) {
      double violation = objective.violation(values[j], correlations[j]);
      if (violation > largest && signs[j] == 0) {
        largest = violation;
        worst = j;
      }
    }
    return worst;
  }

  /** Moves one entry until it is optimal or zero. Members that reach zero on the way leave. */
  private void move(int j, double lambda) {
    double sign = Math.copySign(1, values[j] != 0 ? values[j] : correlations[j]);
    while (true) {
      double pull = correlations[j] - lambda * sign;
      double curvature = rows[j * stride + j], least = DEPENDENT * energies[j];
      double step = pull / Math.max(curvature, least);
      boolean vanishes = sign * (values[j] + step) <= 0;
      step = vanishes ? -values[j] : step;
      int leaving = firstToVanish(j, step);
      if (leaving == NONE) {
        advance(j, step);
        if (!vanishes && curvature > least) {
          sweep(j, sign);
        }
        return;
      }
      advance(j, values[leaving] / rows[j * stride + leaving]);
      values[leaving] = 0;
      sweep(leaving, 0);
    }
  }

  private int firstToVanish(int j, double step) {
    int first = NONE;
    for (int i = 0; i < size; i++) {
      double fall = step * rows[j * stride + i];
      if (signs[i] * fall > Math.abs(values[i])) {
        step = values[i] / rows[j * stride + i];
        first = i;
      }
    }
    return first;
  }

  private void advance(int j, double step) {
    for (int i = 0; i < size; i++) {
      double fall = step * rows[j * stride + i];
      if (signs[i] == 0) {
        correlations[i] -= fall;
      } else {
        // Rounding must not carry a member past zero.
        values[i] = signs[i] * (values[i] - fall) > 0 ? values[i] - fall : 0;
      }
    }
    values[j] += step;
  }

  /** Makes an entry a member with this sign, or with sign zero lets it go. */
  private void sweep(int j, double sign) {
    Vectors vectors = Vectors.ops();
    int pivotRow = j * stride;
    double inverse = 1 / rows[pivotRow + j];
    double edge = sign == 0 ? -inverse : inverse;
    for (int i = 0; i < size; i++) {
      double overlap = rows[pivotRow + i];
      if (i != j && overlap != 0) {
        vectors.addScaled(-overlap * inverse, rows, pivotRow, rows, i * stride, stride);
        rows[i * stride + j] = overlap * edge;
      }
    }
    vectors.scale(edge, rows, pivotRow, rows, pivotRow, stride);
    rows[pivotRow + j] = -inverse;
    signs[j] = sign;
  }
}
