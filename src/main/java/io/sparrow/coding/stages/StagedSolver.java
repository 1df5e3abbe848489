package io.sparrow.coding.stages;

import io.sparrow.coding.solver.Atoms;
import io.sparrow.coding.solver.BatchSolver;
import io.sparrow.coding.solver.CodeTable;
import io.sparrow.coding.solver.Observed;

/** Takes blocks of signals along a route to another solver, and their codes back. */
final class StagedSolver extends BatchSolver {
  private final Steps preparation;
  private final boolean layered;
  private final BatchSolver last;
  private final Stages stages;
  private final double[] fit;
  private final double[] prepared;

  StagedSolver(Atoms atoms, Route route, BatchSolver last) {
    super(atoms);
    this.last = last;
    preparation = route.preparation();
    layered = !route.layers().isEmpty();
    stages = new Stages(route, atoms);
    fit = new double[atoms.dimension()];
    prepared = new double[route.dimension(atoms)];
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
    for (int start = 0; start < count; start += Stages.BLOCK) {
      int block = Math.min(Stages.BLOCK, count - start);
      int row = first + start;
      stages.prepare(signals, offset + start * stride, stride, block, mask, row);
      stages.encode(block, row);
      last.code(stages.top, 0, fit.length, block, mask, codes, row);
      // The last solver knows only its own residual, not what the layers before it lost.
      for (int i = 0; layered && i < block; i++, row++) {
        last.decode(codes, row, fit, 0);
        codes.finish(row, codes.sizes[row], stages.residualNorm(i, fit, 0), codes.stopReason(row));
        codes.checkFinite(row, 1);
      }
    }
  }

  @Override
  public void decode(CodeTable codes, int row, double[] signal, int offset) {
    last.decode(codes, row, fit, 0);
    stages.decode(fit, 0, signal, offset);
    preparation.undo(row, signal, offset, prepared.length);
  }

  @Override
  public void restore(
      CodeTable codes,
      int row,
      double[] original,
      int from,
      Observed mask,
      double[] signal,
      int offset) {
    last.decode(codes, row, fit, 0);
    stages.decode(fit, 0, prepared, 0);
    preparation.invert(prepared, 0, original, from, mask, row, signal, offset, prepared.length);
  }

  @Override
  public long sizeInBytes() {
    return (long) Double.BYTES * (fit.length + prepared.length)
        + stages.sizeInBytes()
        + last.sizeInBytes();
  }
}
