package io.sparrow.coding;

import io.sparrow.coding.solver.BatchSolver;
import io.sparrow.coding.solver.Signals;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;

/**
 * Codes a group of signals together, so that each code depends on the whole group. Where a signal
 * must get the same code in any company, use a {@link Coder}.
 *
 * <p>A group coder is immutable and shared between threads; each thread brings its own {@link
 * Workspace}. {@link #encodeInto} allocates nothing once warm. Only Sparrow extends this class.
 */
public abstract class GroupCoder {
  private final Dictionary dictionary;

  GroupCoder(Dictionary dictionary) {
    this.dictionary = dictionary;
  }

  /** The atoms that the codes refer to. */
  public final Dictionary dictionary() {
    return dictionary;
  }

  /** The number of values in a signal. */
  public int dimension() {
    return dictionary.dimension();
  }

  /** The most entries that a code can have. */
  public abstract int maxEntries();

  /** Allocates what one thread needs to code groups of up to {@code maxSignals}. */
  public final Workspace newWorkspace(int maxSignals) {
    return new Workspace(
        this, newSolver(Require.atLeast("maxSignals", maxSignals, 0)), dimension(), maxSignals);
  }

  abstract BatchSolver newSolver(int maxSignals);

  /** Allocates empty codes for {@code count} signals. */
  public final Codes newCodes(int count) {
    return new Codes(count, dictionary.atomCount(), maxEntries());
  }

  /** Codes the rows as one group, allocating a workspace and the codes. */
  public final Codes encode(Matrix signals) {
    Codes codes = newCodes(signals.rows());
    encodeInto(signals, newWorkspace(signals.rows()), codes);
    return codes;
  }

  /** Codes the rows as one group. */
  public final void encodeInto(Matrix signals, Workspace workspace, Codes codes) {
    workspace.checkOwner(this);
    codes.checkRoom(dictionary.atomCount(), maxEntries());
    Require.equal("the length of a signal", signals.columns(), dimension());
    Require.atLeast("the workspace's maxSignals", workspace.maxSignals, signals.rows());
    Require.equal("the number of codes", codes.count(), signals.rows());
    for (int row = 0; row < signals.rows(); row++) {
      Signals.checkFinite(row, signals.array(), signals.rowStart(row), dimension());
    }
    if (signals.rows() > 0) {
      workspace.code(
          signals.array(), signals.offset(), signals.stride(), signals.rows(), null, codes, 0);
      codes.table.checkFinite(0, signals.rows());
    }
  }
}
