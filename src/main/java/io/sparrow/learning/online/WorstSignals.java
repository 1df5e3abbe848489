package io.sparrow.learning.online;

import io.sparrow.learning.atoms.Misfits;
import io.sparrow.linalg.Matrix;
import java.util.Arrays;

/** The few worst coded of some signals, worst first, which may take the places of unused atoms. */
public record WorstSignals(Matrix signals, double[] misfits) {
  private static final int MOST = 16;

  static WorstSignals none(int dimension) {
    return new WorstSignals(Matrix.zeros(0, dimension), new double[0]);
  }

  int count() {
    return misfits.length;
  }

  /** The worst of these and some others. Of equally bad ones, the earlier wins. */
  WorstSignals with(Matrix otherSignals, double[] otherMisfits) {
    double[] left = Arrays.copyOf(misfits, count() + otherSignals.rows());
    System.arraycopy(otherMisfits, 0, left, count(), otherSignals.rows());
    int kept = Math.min(MOST, left.length);
    WorstSignals worst = new WorstSignals(Matrix.zeros(kept, signals.columns()), new double[kept]);
    for (int rank = 0; rank < kept; rank++) {
      int place = Misfits.worst(left, left.length);
      Matrix source = place < count() ? signals : otherSignals;
      int row = place < count() ? place : place - count();
      source.rowRange(row, row + 1).copyInto(worst.signals.rowRange(rank, rank + 1));
      worst.misfits[rank] = left[place];
      left[place] = -1;
    }
    return worst;
  }
}
