package io.sparrow.coding.solver;

import java.util.Arrays;

/** One thread's way to code signals over some atoms, with all the scratch that this takes. */
public abstract class BatchSolver {
  protected final Atoms atoms;

  protected BatchSolver(Atoms atoms) {
    this.atoms = atoms;
  }

  /**
   * Codes {@code count} signals that lie {@code stride} apart, into the codes from {@code first} on
   * and under the same rows of the mask. The mask is null if there is none. The coder has checked
   * the shapes.
   */
  public abstract void code(
      double[] signals,
      int offset,
      int stride,
      int count,
      Observed mask,
      CodeTable codes,
      int first);

  /** The bytes that the scratch holds. */
  public abstract long sizeInBytes();

  /** Sums a code's atoms. A solver that transforms its signals first also undoes that here. */
  public void decode(CodeTable codes, int row, double[] signal, int offset) {
    Arrays.fill(signal, offset, offset + atoms.dimension(), 0);
    for (int at = row * codes.capacity, end = at + codes.sizes[row]; at < end; at++) {
      atoms.addAtom(codes.values[at], codes.indices[at], signal, offset);
    }
    Signals.checkOverflow(row, "decoded", signal, offset, atoms.dimension());
  }

  /** Like {@link #decode}, and puts back what a preparation took from the original. */
  public void restore(
      CodeTable codes,
      int row,
      double[] original,
      int from,
      Observed mask,
      double[] signal,
      int offset) {
    decode(codes, row, signal, offset);
  }
}
