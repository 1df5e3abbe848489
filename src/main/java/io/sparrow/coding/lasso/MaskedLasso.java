package io.sparrow.coding.lasso;

import io.sparrow.coding.admm.RidgeLadder;
import io.sparrow.coding.solver.Atoms;
import io.sparrow.coding.solver.BatchSolver;
import io.sparrow.coding.solver.CodeTable;
import io.sparrow.coding.solver.Observed;
import java.util.function.Function;

/** Gives a solver of whole signals each signal and the atoms with zeros for the missing values. */
final class MaskedLasso extends BatchSolver {
  private final Atoms seen;
  private final BatchSolver whole;
  private final double[] flags;
  private final double[] signal;
  private final long ladderBytes;

  MaskedLasso(Atoms atoms, boolean byAdmm, Function<Atoms, BatchSolver> newWhole) {
    super(atoms);
    seen = new Atoms(atoms.count(), atoms.dimension(), byAdmm);
    ladderBytes = byAdmm ? RidgeLadder.bytesWhenFull(atoms.count()) : 0;
    whole = newWhole.apply(seen);
    flags = new double[atoms.dimension()];
    signal = new double[atoms.dimension()];
  }

  @Override
  public void code(
      double[] signals,
      int offset,
      int stride,
      int count,
      Observed mask,
      CodeTable codes,
      int first) {
    for (int i = 0; i < count; i++) {
      mask.copyObserved(first + i, signals, offset + i * stride, signal, 0);
      mask.copyWeights(first + i, flags);
      double[] values = atoms.values();
      double[] seenValues = seen.values();
      for (int at = 0; at < values.length; at += flags.length) {
        for (int j = 0; j < flags.length; j++) {
          seenValues[at + j] = flags[j] * values[at + j];
        }
      }
      seen.refresh();
      whole.code(signal, 0, signal.length, 1, null, codes, first + i);
    }
  }

  @Override
  public long sizeInBytes() {
    return seen.sizeInBytes()
        + ladderBytes
        + whole.sizeInBytes()
        + 2L * Double.BYTES * signal.length;
  }
}
