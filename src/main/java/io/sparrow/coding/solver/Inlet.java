package io.sparrow.coding.solver;

import io.sparrow.kernel.rows.MixedVectors;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;

/**
 * Brings a solver signals that are not in an array of doubles. It copies a block at a time, which
 * is exact, so a code does not depend on what held its signal.
 */
public final class Inlet {
  private static final int BLOCK = 192;
  private static final int BLOCK_VALUES = 192 * 1024;

  /** For signals in an array of doubles. */
  public final BatchSolver solver;

  private final int length;
  private final int block;

  /** Room for one signal, and from the first batch on for a block. */
  private double[] copies;

  private final float[] signal;

  public Inlet(BatchSolver solver, int length) {
    this.solver = solver;
    this.length = length;
    block = Math.max(1, Math.min(BLOCK, BLOCK_VALUES / length));
    copies = new double[length];
    signal = new float[length];
  }

  /** See {@link BatchSolver#code}. */
  public void code(
      float[] signals,
      int offset,
      int stride,
      int count,
      Observed mask,
      CodeTable codes,
      int first) {
    for (int done = 0; done < count; done += block) {
      int rows = makeRoom(count - done);
      for (int i = 0; i < rows; i++) {
        widen(signals, offset + (done + i) * stride, i);
      }
      solver.code(copies, 0, length, rows, mask, codes, first + done);
    }
  }

  /** Fills all the codes, from signals that follow one another from {@code index} on. */
  public void code(FloatBuffer signals, int index, CodeTable codes) {
    for (int done = 0; done < codes.sizes.length; done += block) {
      int rows = makeRoom(codes.sizes.length - done);
      for (int i = 0; i < rows; i++) {
        signals.get(index + (done + i) * length, signal);
        widen(signal, 0, i);
      }
      solver.code(copies, 0, length, rows, null, codes, done);
    }
  }

  /** See {@link #code(FloatBuffer, int, CodeTable)}. */
  public void code(DoubleBuffer signals, int index, CodeTable codes) {
    for (int done = 0; done < codes.sizes.length; done += block) {
      int rows = makeRoom(codes.sizes.length - done);
      signals.get(index + done * length, copies, 0, rows * length);
      solver.code(copies, 0, length, rows, null, codes, done);
    }
  }

  private void widen(float[] values, int at, int row) {
    MixedVectors.ops().widen(1, values, at, copies, row * length, length);
  }

  /** Returns how many of the signals that are left go into the next block. */
  private int makeRoom(int left) {
    if (left > 1 && copies.length < block * length) {
      copies = new double[block * length];
    }
    return Math.min(block, left);
  }

  public long sizeInBytes() {
    return solver.sizeInBytes() + (long) Double.BYTES * copies.length + (long) Float.BYTES * length;
  }
}
