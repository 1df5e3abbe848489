package io.sparrow.coding;

import io.sparrow.coding.solver.BatchSolver;
import io.sparrow.coding.solver.Inlet;
import io.sparrow.coding.solver.Observed;
import io.sparrow.linalg.check.Require;
import io.sparrow.linalg.parallel.ThreadGuard;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.ConcurrentModificationException;

/**
 * Everything that a {@link Coder} or a {@link GroupCoder} writes to while it works. Make one per
 * thread with the coder's {@code newWorkspace} and keep it: it stays usable after an exception. The
 * first call with a {@link Mask}, the first batch of floats or from a buffer, the first signal with
 * a norm beyond about 1e±240, and the first lasso that single precision cannot resolve, may add
 * scratch; apart from that it never grows beyond {@link #sizeInBytes}.
 *
 * <p>It may pass from one thread to another. A call that finds another thread in it throws {@link
 * ConcurrentModificationException}, and leaves that thread's work alone.
 */
public class Workspace {
  /** The most signals in one call. Only a group has a limit. */
  final int maxSignals;

  private final Object owner;
  private final Inlet inlet;
  private final BatchSolver solver;
  private final ThreadGuard guard = new ThreadGuard("workspace");

  Workspace(Object coder, BatchSolver solver, int dimension, int maxSignals) {
    inlet = new Inlet(solver, dimension);
    owner = coder;
    this.solver = solver;
    this.maxSignals = maxSignals;
  }

  /** The bytes that this workspace's arrays hold. */
  public long sizeInBytes() {
    return inlet.sizeInBytes();
  }

  final void checkOwner(Object coder) {
    if (owner != coder) {
      throw Require.failure("workspace", "another coder's", "one from this coder's newWorkspace()");
    }
  }

  /** See {@link BatchSolver#code}. */
  final void code(
      double[] signals, int offset, int stride, int count, Observed mask, Codes codes, int first) {
    guard.enter();
    try {
      solver.code(signals, offset, stride, count, mask, codes.table, first);
    } finally {
      guard.leave();
    }
  }

  final void code(
      float[] signals, int offset, int stride, int count, Observed mask, Codes codes, int first) {
    guard.enter();
    try {
      inlet.code(signals, offset, stride, count, mask, codes.table, first);
    } finally {
      guard.leave();
    }
  }

  final void code(FloatBuffer signals, int index, Codes codes) {
    guard.enter();
    try {
      inlet.code(signals, index, codes.table);
    } finally {
      guard.leave();
    }
  }

  final void code(DoubleBuffer signals, int index, Codes codes) {
    guard.enter();
    try {
      inlet.code(signals, index, codes.table);
    } finally {
      guard.leave();
    }
  }

  /** See {@link BatchSolver#decode}. */
  final void decode(Codes codes, int row, double[] signal, int offset) {
    guard.enter();
    try {
      solver.decode(codes.table, row, signal, offset);
    } finally {
      guard.leave();
    }
  }

  /** See {@link BatchSolver#restore}. */
  final void restore(
      Codes codes,
      int row,
      double[] original,
      int from,
      Observed mask,
      double[] signal,
      int offset) {
    guard.enter();
    try {
      solver.restore(codes.table, row, original, from, mask, signal, offset);
    } finally {
      guard.leave();
    }
  }
}
