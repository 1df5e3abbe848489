package io.sparrow.coding.lasso;

import java.util.Arrays;

/** The codes at the knots of one path, by falling λ. It grows to hold the longest path so far. */
public final class Knots {
  private double[] lambdas = new double[16];
  private int[] starts = new int[17];
  private int[] indices = new int[64];
  private double[] values = new double[64];
  private int count;

  public void clear() {
    count = 0;
  }

  public int count() {
    return count;
  }

  public double lambda(int knot) {
    return lambdas[knot];
  }

  /** Adds a multiple of a knot's code to a coefficient per atom. */
  public void addCode(double factor, int knot, double[] dense, int offset) {
    for (int at = starts[knot]; at < starts[knot + 1]; at++) {
      dense[offset + indices[at]] += factor * values[at];
    }
  }

  /** Adds a knot, just below the last one if the code has jumped at that λ. */
  void add(ActiveSet set, double lambda) {
    append(set, count == 0 ? lambda : Math.min(lambda, Math.nextDown(lambdas[count - 1])));
  }

  /** Adds the end of the path, in place of the last knot if the code has not moved since. */
  void finish(ActiveSet set, double lambda, boolean moved) {
    count -= moved ? 0 : 1;
    while (count > 0 && lambdas[count - 1] <= lambda) {
      count--;
    }
    append(set, lambda);
  }

  private void append(ActiveSet set, double lambda) {
    if (count == lambdas.length) {
      lambdas = Arrays.copyOf(lambdas, 2 * count);
      starts = Arrays.copyOf(starts, 2 * count + 1);
    }
    int start = starts[count];
    if (start + set.size > values.length) {
      indices = Arrays.copyOf(indices, Math.multiplyExact(2, start + set.size));
      values = Arrays.copyOf(values, indices.length);
    }
    lambdas[count++] = lambda;
    starts[count] = start + set.writeEntries(set.speck(), indices, values, start);
  }
}
