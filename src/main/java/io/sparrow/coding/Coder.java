package io.sparrow.coding;

import io.sparrow.coding.batch.BatchCoding;
import io.sparrow.io.archive.Archive;
import io.sparrow.kernel.rows.Vectors;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.check.Require;
import java.util.Arrays;

/**
 * Codes each signal on its own over a dictionary. A signal's code is the same, bit for bit, alone,
 * in any batch and on any number of threads.
 *
 * <p>A coder is immutable and shared between threads; each thread brings its own {@link Workspace}.
 * The {@code …Into} methods allocate nothing once warm. Only Sparrow extends this class.
 */
public abstract class Coder {
  private final Dictionary dictionary;

  Coder(Dictionary dictionary) {
    this.dictionary = dictionary;
  }

  /**
   * The algorithm's name in a model file: {@code omp}, {@code ormp}, {@code sp}, {@code lasso} or
   * {@code linear}. Later versions may add names.
   */
  public abstract String name();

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

  /** Allocates what one thread needs to use this coder. */
  public abstract Workspace newWorkspace();

  /** Writes this coder's name, under {@code coder}, and its settings. */
  abstract void save(Archive archive);

  /** Allocates an empty code. */
  public final Code newCode() {
    return new Code(newCodes(1));
  }

  /** Allocates empty codes for {@code count} signals. */
  public final Codes newCodes(int count) {
    return new Codes(count, dictionary.atomCount(), maxEntries());
  }

  /** Codes one signal, allocating a workspace and the code. */
  public final Code encode(double[] signal) {
    Require.equal("the length of the signal", signal.length, dimension());
    Code code = newCode();
    encodeInto(signal, 0, newWorkspace(), code);
    return code;
  }

  /** Codes each row, allocating a workspace and the codes. */
  public final Codes encode(Matrix signals) {
    return encode(signals, Parallelism.sequential());
  }

  /** Codes each row, allocating a workspace per thread and the codes. */
  public final Codes encode(Matrix signals, Parallelism parallelism) {
    Codes codes = newCodes(signals.rows());
    new BatchCoding(this, parallelism).encodeInto(signals, null, codes);
    return codes;
  }

  /** Codes the signal that starts at {@code offset}. */
  public final void encodeInto(double[] signal, int offset, Workspace workspace, Code code) {
    Require.range("the signal", signal.length, offset, dimension());
    workspace.check(this, dictionary, code.batch, maxEntries());
    checkFinite(0, signal, offset, dimension());
    workspace.code(signal, offset, dimension(), 1, null, code.batch, 0);
  }

  /** Codes each row. */
  public final void encodeInto(Matrix signals, Workspace workspace, Codes codes) {
    encodeInto(signals, 0, signals.rows(), workspace, codes);
  }

  /**
   * Codes the rows from {@code from} up to, but not including, {@code to} into the codes of the
   * same numbers. Threads may fill separate ranges of one batch at once.
   */
  public final void encodeInto(Matrix signals, int from, int to, Workspace workspace, Codes codes) {
    checkBatch(signals, from, to, workspace, codes);
    checkFinite(signals, from, to);
    workspace.code(
        signals.array(), signals.rowStart(from), signals.stride(), to - from, null, codes, from);
  }

  /** Whether this coder can code signals with missing values. */
  public boolean acceptsMask() {
    return false;
  }

  /** Codes one signal from the values that a mask of one row marks as observed. Allocates. */
  public final Code encode(double[] signal, Mask mask) {
    Require.equal("the length of the signal", signal.length, dimension());
    Code code = newCode();
    encodeInto(signal, 0, mask, newWorkspace(), code);
    return code;
  }

  /** Codes each row from its observed values, allocating a workspace and the codes. */
  public final Codes encode(Matrix signals, Mask mask) {
    return encode(signals, mask, Parallelism.sequential());
  }

  /** Codes each row from its observed values, allocating a workspace per thread and the codes. */
  public final Codes encode(Matrix signals, Mask mask, Parallelism parallelism) {
    checkMask(mask, signals.rows());
    Codes codes = newCodes(signals.rows());
    new BatchCoding(this, parallelism).encodeInto(signals, mask, codes);
    return codes;
  }

  /** Codes the signal that starts at {@code offset}, under a mask of one row. */
  public final void encodeInto(
      double[] signal, int offset, Mask mask, Workspace workspace, Code code) {
    Require.range("the signal", signal.length, offset, dimension());
    workspace.check(this, dictionary, code.batch, maxEntries());
    checkMask(mask, 1);
    workspace.code(signal, offset, dimension(), 1, mask, code.batch, 0);
  }

  /** Codes each row from its observed values, which are all that a residual norm then covers. */
  public final void encodeInto(Matrix signals, Mask mask, Workspace workspace, Codes codes) {
    encodeInto(signals, mask, 0, signals.rows(), workspace, codes);
  }

  /** Codes a range of rows from their observed values. The mask covers the whole batch. */
  public final void encodeInto(
      Matrix signals, Mask mask, int from, int to, Workspace workspace, Codes codes) {
    checkBatch(signals, from, to, workspace, codes);
    checkMask(mask, signals.rows());
    workspace.code(
        signals.array(), signals.rowStart(from), signals.stride(), to - from, mask, codes, from);
  }

  /**
   * Returns the signals that the codes stand for, in a new matrix. A code holds neither the mean
   * nor the norm that a model takes from a signal: {@link #decode(Codes, Matrix)} puts them back.
   */
  public final Matrix decode(Codes codes) {
    Matrix signals = Matrix.zeros(codes.count(), dimension());
    decodeInto(codes, newWorkspace(), signals);
    return signals;
  }

  /** Writes the signal that a code stands for, from {@code offset} on. */
  public final void decodeInto(Code code, Workspace workspace, double[] signal, int offset) {
    Require.range("the signal", signal.length, offset, dimension());
    workspace.check(this, dictionary, code.batch, 0);
    decode(code.batch, 0, workspace, signal, offset);
  }

  /** Writes the signals that the codes stand for. */
  public final void decodeInto(Codes codes, Workspace workspace, Matrix signals) {
    Require.shape("signals", signals, codes.count(), dimension());
    workspace.check(this, dictionary, codes, 0);
    for (int row = 0; row < codes.count(); row++) {
      decode(codes, row, workspace, signals.array(), signals.rowStart(row));
    }
  }

  /** Returns what the codes make of the signals that they came from, in those signals' units. */
  public final Matrix decode(Codes codes, Matrix originals) {
    Matrix signals = Matrix.zeros(codes.count(), dimension());
    decodeInto(codes, originals, newWorkspace(), signals);
    return signals;
  }

  /** Like {@link #decode(Codes, Matrix)}, for codes of the observed values. It fills the gaps. */
  public final Matrix decode(Codes codes, Matrix originals, Mask mask) {
    Matrix signals = Matrix.zeros(codes.count(), dimension());
    checkMask(mask, codes.count());
    restoreRows(codes, originals, mask, newWorkspace(), signals);
    return signals;
  }

  /** Writes what a code makes of the signal that it came from, in that signal's units. */
  public final void decodeInto(
      Code code, double[] original, int from, Workspace workspace, double[] signal, int offset) {
    Require.range("the original", original.length, from, dimension());
    Require.range("the signal", signal.length, offset, dimension());
    workspace.check(this, dictionary, code.batch, 0);
    restore(code.batch, 0, original, from, null, workspace, signal, offset);
  }

  /** The same for a code of the values that a mask of one row marks. It fills the gaps. */
  public final void decodeInto(
      Code code,
      double[] original,
      int from,
      Mask mask,
      Workspace workspace,
      double[] signal,
      int offset) {
    Require.range("the original", original.length, from, dimension());
    Require.range("the signal", signal.length, offset, dimension());
    workspace.check(this, dictionary, code.batch, 0);
    checkMask(mask, 1);
    restore(code.batch, 0, original, from, mask, workspace, signal, offset);
  }

  /** Writes what the codes make of the signals that they came from, in those signals' units. */
  public final void decodeInto(Codes codes, Matrix originals, Workspace workspace, Matrix signals) {
    restoreRows(codes, originals, null, workspace, signals);
  }

  private void restoreRows(
      Codes codes, Matrix originals, Mask mask, Workspace workspace, Matrix signals) {
    Require.shape("originals", originals, codes.count(), dimension());
    Require.shape("signals", signals, codes.count(), dimension());
    workspace.check(this, dictionary, codes, 0);
    for (int row = 0; row < codes.count(); row++) {
      int from = originals.rowStart(row);
      restore(
          codes,
          row,
          originals.array(),
          from,
          mask,
          workspace,
          signals.array(),
          signals.rowStart(row));
    }
  }

  void restore(
      Codes codes,
      int row,
      double[] original,
      int from,
      Mask mask,
      Workspace workspace,
      double[] signal,
      int offset) {
    decode(codes, row, workspace, signal, offset);
  }

  /** Sums a code's atoms. A coder that transforms its signals first also undoes that here. */
  void decode(Codes codes, int row, Workspace workspace, double[] signal, int offset) {
    Arrays.fill(signal, offset, offset + dictionary.dimension(), 0);
    for (int entry = 0; entry < codes.size(row); entry++) {
      dictionary.addAtom(codes.value(row, entry), codes.index(row, entry), signal, offset);
    }
  }

  private void checkBatch(Matrix signals, int from, int to, Workspace workspace, Codes codes) {
    Require.equal("the length of a signal", signals.columns(), dimension());
    Require.equal("the number of codes", codes.count(), signals.rows());
    Require.range("the batch", signals.rows(), from, (long) to - from);
    workspace.check(this, dictionary, codes, maxEntries());
  }

  private void checkMask(Mask mask, int signals) {
    if (!acceptsMask()) {
      throw new IllegalArgumentException(
          "this coder cannot take a mask, expected a greedy coder such as OMP with no layers before it");
    }
    mask.checkShape(signals, dimension());
  }

  static void checkFinite(Matrix signals, int from, int to) {
    for (int row = from; row < to; row++) {
      checkFinite(row, signals.array(), signals.rowStart(row), signals.columns());
    }
  }

  static void checkFinite(int row, double[] signal, int offset, int length) {
    // One fast pass clears nearly every signal; the slow one finds the column.
    if (!Double.isFinite(Vectors.ops().dot(signal, offset, signal, offset, length))) {
      Require.finite("the signal", row, signal, offset, length);
    }
  }
}
