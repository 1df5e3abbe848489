package io.sparrow.learning.run;

import io.sparrow.coding.Codes;
import io.sparrow.linalg.Matrix;
import java.util.Arrays;
import java.util.OptionalDouble;

/** What the codes of some signals explain of them, and how often they use each atom. */
public final class Tally {
  private final long[] uses;
  private final double[] mean;
  private long count;

  /** Σ‖x − mean‖², by Welford's method, which a large mean cannot cancel. */
  private double scatter;

  private double error;

  public Tally(int atomCount, int dimension) {
    uses = new long[atomCount];
    mean = new double[dimension];
  }

  /** Adds the first rows of prepared signals, with their codes. */
  public void add(Matrix signals, int rows, Codes codes) {
    for (int row = 0; row < rows; row++) {
      addSignal(signals.array(), signals.rowStart(row));
      error += codes.residualNorm(row) * codes.residualNorm(row);
      for (int entry = 0; entry < codes.size(row); entry++) {
        uses[codes.index(row, entry)]++;
      }
    }
  }

  private void addSignal(double[] values, int at) {
    double share = 1.0 / ++count;
    double squares = 0;
    for (int i = 0; i < mean.length; i++) {
      double deviation = values[at + i] - mean[i];
      mean[i] += share * deviation;
      squares += deviation * deviation;
    }
    scatter += (1 - share) * squares;
  }

  public void clear() {
    Arrays.fill(uses, 0);
    Arrays.fill(mean, 0);
    count = 0;
    scatter = 0;
    error = 0;
  }

  public long count() {
    return count;
  }

  /** Per atom, the number of codes that hold it, in a new array. */
  public long[] uses() {
    return uses.clone();
  }

  /** 1 − Σ‖residual‖² / Σ‖x − mean‖². Empty if the signals are all alike, or a sum overflows. */
  public OptionalDouble varianceExplained() {
    return scatter >= Double.MIN_NORMAL && Double.isFinite(scatter + error)
        ? OptionalDouble.of(1 - error / scatter)
        : OptionalDouble.empty();
  }
}
