package io.sparrow.coding;

import io.sparrow.coding.serving.Spares;
import io.sparrow.coding.solver.Algorithm;
import io.sparrow.coding.solver.Observed;
import io.sparrow.coding.solver.ParallelSolver;
import io.sparrow.linalg.FloatMatrix;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.check.Require;
import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;

/**
 * Codes each signal on its own over a dictionary. A signal's code is the same, bit for bit, alone,
 * in any batch and on any number of threads.
 *
 * <p>Signals come as doubles or floats, in arrays, matrices or buffers. Floats are taken exactly,
 * so the code depends on the values and on the {@linkplain Dictionary#precision dictionary's
 * precision}, not on the type. A buffer may be direct, and its position never moves.
 *
 * <p>A coder is immutable and shared between threads; each thread brings its own {@link Workspace}.
 * The {@code …Into} methods allocate nothing once warm. Only Sparrow extends this class.
 */
public abstract class Coder {
  /** A larger workspace is not kept between calls, so that an idle coder stays small. */
  private static final long SPARE_BYTES = 2 << 20;

  final Algorithm algorithm;
  final BatchShape shape;

  private final Spares<Workspace> spares = new Spares<>();
  private final Dictionary dictionary;

  Coder(Dictionary dictionary, Algorithm algorithm) {
    this.dictionary = dictionary;
    this.algorithm = algorithm;
    shape =
        new BatchShape(
            algorithm.dimension(dictionary.atoms),
            dictionary.atomCount(),
            algorithm.maxEntries(dictionary.atoms),
            algorithm.acceptsMask());
  }

  /**
   * The algorithm's name in a model file: {@code omp}, {@code ormp}, {@code sp}, {@code lasso} or
   * {@code linear}. Later versions may add names.
   */
  public String name() {
    return algorithm.name();
  }

  /** The atoms that the codes refer to. */
  public final Dictionary dictionary() {
    return dictionary;
  }

  /** The number of values in a signal. */
  public int dimension() {
    return shape.dimension();
  }

  /** The most entries that a code can have. */
  public int maxEntries() {
    return shape.maxEntries();
  }

  /** Allocates what one thread needs to use this coder. */
  public Workspace newWorkspace() {
    return new Workspace(
        this, algorithm.newSolver(dictionary.atoms), dimension(), Integer.MAX_VALUE);
  }

  /** Allocates an empty code. */
  public final Code newCode() {
    return new Code(newCodes(1));
  }

  /** Allocates empty codes for {@code count} signals. */
  public final Codes newCodes(int count) {
    return new Codes(count, dictionary.atomCount(), maxEntries());
  }

  /**
   * Codes one signal into a new code. Between such calls the coder keeps their workspaces, if they
   * are within 2 MB, and at most one for each core.
   */
  public final Code encode(double[] signal) {
    Require.equal("the length of the signal", signal.length, dimension());
    Code code = newCode();
    Workspace workspace = borrow();
    encodeInto(signal, 0, workspace, code);
    giveBack(workspace);
    return code;
  }

  private Workspace borrow() {
    Workspace spare = spares.poll();
    return spare == null ? newWorkspace() : spare;
  }

  private void giveBack(Workspace workspace) {
    if (workspace.sizeInBytes() <= SPARE_BYTES) {
      spares.offer(workspace);
    }
  }

  /** Codes each row, allocating a workspace and the codes. */
  public final Codes encode(Matrix signals) {
    return encode(signals, Parallelism.sequential());
  }

  /** Codes each row, allocating a workspace per thread and the codes. */
  public final Codes encode(Matrix signals, Parallelism parallelism) {
    return encodeAll(signals, null, parallelism);
  }

  /** Codes the signal that starts at {@code offset}. */
  public final void encodeInto(double[] signal, int offset, Workspace workspace, Code code) {
    Require.range("the signal", signal.length, offset, dimension());
    check(workspace, code.batch, maxEntries());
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
    workspace.checkOwner(this);
    shape.checkBatch(signals.rows(), signals.columns(), from, to, codes);
    workspace.code(
        signals.array(), signals.rowStart(from), signals.stride(), to - from, null, codes, from);
  }

  /** Like {@link #encode(double[])}. */
  public final Code encode(float[] signal) {
    return encode(FloatBuffer.wrap(signal));
  }

  /** Codes the signal between a buffer's position and its limit into a new code. */
  public final Code encode(FloatBuffer signal) {
    Require.equal("the length of the signal", signal.remaining(), dimension());
    Code code = newCode();
    Workspace workspace = borrow();
    encodeInto(signal, signal.position(), workspace, code);
    giveBack(workspace);
    return code;
  }

  /** Codes the signal between a buffer's position and its limit into a new code. */
  public final Code encode(DoubleBuffer signal) {
    Require.equal("the length of the signal", signal.remaining(), dimension());
    double[] values = new double[dimension()];
    signal.get(signal.position(), values);
    return encode(values);
  }

  /** Codes each row, allocating a workspace and the codes. */
  public final Codes encode(FloatMatrix signals) {
    return encode(signals, Parallelism.sequential());
  }

  /** Codes each row, allocating a workspace per thread and the codes. */
  public final Codes encode(FloatMatrix signals, Parallelism parallelism) {
    Codes codes = newCodes(signals.rows());
    shape.checkBatch(signals.rows(), signals.columns(), 0, signals.rows(), codes);
    new ParallelSolver(algorithm, dictionary.atoms, parallelism, () -> false)
        .code(signals, 0, signals.rows(), null, codes.table);
    return codes;
  }

  /** Codes the signal that starts at {@code offset}. */
  public final void encodeInto(float[] signal, int offset, Workspace workspace, Code code) {
    Require.range("the signal", signal.length, offset, dimension());
    check(workspace, code.batch, maxEntries());
    workspace.code(signal, offset, dimension(), 1, null, code.batch, 0);
  }

  /** Codes each row. */
  public final void encodeInto(FloatMatrix signals, Workspace workspace, Codes codes) {
    encodeInto(signals, 0, signals.rows(), workspace, codes);
  }

  /** Like {@link #encodeInto(Matrix, int, int, Workspace, Codes)}. */
  public final void encodeInto(
      FloatMatrix signals, int from, int to, Workspace workspace, Codes codes) {
    workspace.checkOwner(this);
    shape.checkBatch(signals.rows(), signals.columns(), from, to, codes);
    workspace.code(
        signals.array(), signals.rowStart(from), signals.stride(), to - from, null, codes, from);
  }

  /** Codes the signal that starts at an absolute index. */
  public final void encodeInto(FloatBuffer signal, int index, Workspace workspace, Code code) {
    encodeInto(signal, index, workspace, code.batch);
  }

  /** Codes the signal that starts at an absolute index. */
  public final void encodeInto(DoubleBuffer signal, int index, Workspace workspace, Code code) {
    encodeInto(signal, index, workspace, code.batch);
  }

  /** Fills all the codes, from signals that follow one another from an absolute index on. */
  public final void encodeInto(FloatBuffer signals, int index, Workspace workspace, Codes codes) {
    checkBuffer(signals, index, workspace, codes);
    workspace.code(signals, index, codes);
  }

  /** Fills all the codes, from signals that follow one another from an absolute index on. */
  public final void encodeInto(DoubleBuffer signals, int index, Workspace workspace, Codes codes) {
    checkBuffer(signals, index, workspace, codes);
    workspace.code(signals, index, codes);
  }

  private void checkBuffer(Buffer signals, int index, Workspace workspace, Codes codes) {
    String name = codes.count() == 1 ? "the signal" : "the batch";
    Require.range(name, signals.limit(), index, (long) codes.count() * dimension());
    check(workspace, codes, maxEntries());
  }

  /** Whether this coder can code signals with missing values. */
  public boolean acceptsMask() {
    return shape.acceptsMask();
  }

  /** Like {@link #encode(double[])}, from the values that a mask of one row marks as observed. */
  public final Code encode(double[] signal, Mask mask) {
    Require.equal("the length of the signal", signal.length, dimension());
    Code code = newCode();
    Workspace workspace = borrow();
    encodeInto(signal, 0, mask, workspace, code);
    giveBack(workspace);
    return code;
  }

  /** Codes each row from its observed values, allocating a workspace and the codes. */
  public final Codes encode(Matrix signals, Mask mask) {
    return encode(signals, mask, Parallelism.sequential());
  }

  /** Codes each row from its observed values, allocating a workspace per thread and the codes. */
  public final Codes encode(Matrix signals, Mask mask, Parallelism parallelism) {
    shape.checkMask(mask, signals.rows());
    return encodeAll(signals, mask.observed, parallelism);
  }

  private Codes encodeAll(Matrix signals, Observed mask, Parallelism parallelism) {
    Codes codes = newCodes(signals.rows());
    shape.checkBatch(signals.rows(), signals.columns(), 0, signals.rows(), codes);
    new ParallelSolver(algorithm, dictionary.atoms, parallelism, () -> false)
        .code(signals, 0, signals.rows(), mask, codes.table);
    return codes;
  }

  /** Codes the signal that starts at {@code offset}, under a mask of one row. */
  public final void encodeInto(
      double[] signal, int offset, Mask mask, Workspace workspace, Code code) {
    Require.range("the signal", signal.length, offset, dimension());
    check(workspace, code.batch, maxEntries());
    shape.checkMask(mask, 1);
    workspace.code(signal, offset, dimension(), 1, mask.observed, code.batch, 0);
  }

  /** Codes each row from its observed values, which are all that a residual norm then covers. */
  public final void encodeInto(Matrix signals, Mask mask, Workspace workspace, Codes codes) {
    encodeInto(signals, mask, 0, signals.rows(), workspace, codes);
  }

  /** Codes a range of rows from their observed values. The mask covers the whole batch. */
  public final void encodeInto(
      Matrix signals, Mask mask, int from, int to, Workspace workspace, Codes codes) {
    workspace.checkOwner(this);
    shape.checkBatch(signals.rows(), signals.columns(), from, to, codes);
    shape.checkMask(mask, signals.rows());
    workspace.code(
        signals.array(),
        signals.rowStart(from),
        signals.stride(),
        to - from,
        mask.observed,
        codes,
        from);
  }

  /** Codes the floats that start at {@code offset}, under a mask of one row. */
  public final void encodeInto(
      float[] signal, int offset, Mask mask, Workspace workspace, Code code) {
    Require.range("the signal", signal.length, offset, dimension());
    check(workspace, code.batch, maxEntries());
    shape.checkMask(mask, 1);
    workspace.code(signal, offset, dimension(), 1, mask.observed, code.batch, 0);
  }

  /** Codes each row of floats from its observed values. */
  public final void encodeInto(FloatMatrix signals, Mask mask, Workspace workspace, Codes codes) {
    int rows = signals.rows();
    workspace.checkOwner(this);
    shape.checkBatch(rows, signals.columns(), 0, rows, codes);
    shape.checkMask(mask, rows);
    workspace.code(
        signals.array(), signals.offset(), signals.stride(), rows, mask.observed, codes, 0);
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
    check(workspace, code.batch, 0);
    workspace.decode(code.batch, 0, signal, offset);
  }

  /** Writes the signals that the codes stand for. */
  public final void decodeInto(Codes codes, Workspace workspace, Matrix signals) {
    Require.shape("signals", signals, codes.count(), dimension());
    check(workspace, codes, 0);
    for (int row = 0; row < codes.count(); row++) {
      workspace.decode(codes, row, signals.array(), signals.rowStart(row));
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
    shape.checkMask(mask, codes.count());
    restoreRows(codes, originals, mask.observed, newWorkspace(), signals);
    return signals;
  }

  /** Writes what a code makes of the signal that it came from, in that signal's units. */
  public final void decodeInto(
      Code code, double[] original, int from, Workspace workspace, double[] signal, int offset) {
    Require.range("the original", original.length, from, dimension());
    Require.range("the signal", signal.length, offset, dimension());
    check(workspace, code.batch, 0);
    workspace.restore(code.batch, 0, original, from, null, signal, offset);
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
    check(workspace, code.batch, 0);
    shape.checkMask(mask, 1);
    workspace.restore(code.batch, 0, original, from, mask.observed, signal, offset);
  }

  /** Writes what the codes make of the signals that they came from, in those signals' units. */
  public final void decodeInto(Codes codes, Matrix originals, Workspace workspace, Matrix signals) {
    restoreRows(codes, originals, null, workspace, signals);
  }

  private void restoreRows(
      Codes codes, Matrix originals, Observed mask, Workspace workspace, Matrix signals) {
    Require.shape("originals", originals, codes.count(), dimension());
    Require.shape("signals", signals, codes.count(), dimension());
    check(workspace, codes, 0);
    for (int row = 0; row < codes.count(); row++) {
      int from = originals.rowStart(row);
      workspace.restore(
          codes, row, originals.array(), from, mask, signals.array(), signals.rowStart(row));
    }
  }

  private void check(Workspace workspace, Codes codes, int entries) {
    workspace.checkOwner(this);
    codes.checkRoom(shape.atomCount(), entries);
  }

  /**
   * The settings and the atoms' shape, such as {@code omp(sparsity=8) over a 256 x 64 dictionary}.
   */
  @Override
  public String toString() {
    return algorithm + " over a " + dictionary;
  }
}
