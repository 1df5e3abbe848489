package io.sparrow.learning.online;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Codes;
import io.sparrow.coding.Workspace;
import io.sparrow.coding.internal.WorkingDictionary;
import io.sparrow.kernel.rows.Blocks;
import io.sparrow.learning.run.Loss;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.parallel.Chunks;
import io.sparrow.linalg.parallel.PerWorker;

/** The prepared signals that wait for the next update of the atoms, and their codes. */
final class MiniBatch implements Chunks.Task {
  private static final int CHUNK = 48;

  /** The first {@link #size} rows count. */
  final Matrix signals;

  final Codes codes;

  /** Per coded signal, the norm of its residual. */
  final double[] misfits;

  private final Parallelism parallelism;
  private final WorkingDictionary dictionary;
  private final Coder coder;
  private final PerWorker<Workspace> workspaces;
  private int size;

  /** So many signals have a code over the present atoms. */
  private int coded;

  MiniBatch(OnlineSettings settings, Matrix atoms) {
    parallelism = settings.common().parallelism();
    signals = Matrix.zeros(settings.batchSize(), atoms.columns());
    misfits = new double[settings.batchSize()];
    dictionary = new WorkingDictionary(atoms);
    coder = settings.sparse().newCoder().apply(dictionary);
    codes = coder.newCodes(settings.batchSize());
    workspaces = new PerWorker<>(parallelism, coder::newWorkspace);
  }

  int size() {
    return size;
  }

  boolean isFull() {
    return size == signals.rows();
  }

  void add(double[] signal, int offset) {
    System.arraycopy(signal, offset, signals.array(), signals.rowStart(size++), signals.columns());
  }

  /** Codes the signals that have no code, and returns the sum of the losses from a row on. */
  double code(int firstRow) {
    Chunks.run(parallelism, Blocks.count(size - coded, CHUNK), this);
    for (; coded < size; coded++) {
      misfits[coded] = codes.residualNorm(coded);
    }
    double loss = 0;
    for (int signal = firstRow; signal < size; signal++) {
      loss += Loss.of(coder, codes, signal);
    }
    return loss;
  }

  /** Codes one chunk. */
  @Override
  public void run(int worker, int chunk) {
    int from = coded + chunk * CHUNK;
    coder.encodeInto(
        signals, from, from + Math.min(CHUNK, size - from), workspaces.get(worker), codes);
  }

  /** Codes over other atoms from now on. */
  void follow(Matrix atoms) {
    dictionary.update(atoms);
    coded = 0;
  }

  void clear() {
    size = 0;
    coded = 0;
  }
}
