package io.sparrow.coding.solver;

import java.util.function.Supplier;

/** Gives whole signals to one solver, and masked ones to another that it makes on first need. */
public final class WholeOrMasked extends BatchSolver {
  private final BatchSolver whole;
  private final Supplier<BatchSolver> newMasked;
  private BatchSolver masked;

  public WholeOrMasked(Atoms atoms, BatchSolver whole, Supplier<BatchSolver> newMasked) {
    super(atoms);
    this.whole = whole;
    this.newMasked = newMasked;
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
    if (mask != null && masked == null) {
      masked = newMasked.get();
    }
    (mask == null ? whole : masked).code(signals, offset, stride, count, mask, codes, first);
  }

  @Override
  public long sizeInBytes() {
    return whole.sizeInBytes() + (masked == null ? 0 : masked.sizeInBytes());
  }
}
