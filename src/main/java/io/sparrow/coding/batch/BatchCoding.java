package io.sparrow.coding.batch;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Codes;
import io.sparrow.coding.Mask;
import io.sparrow.coding.Workspace;
import io.sparrow.kernel.rows.Blocks;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.parallel.Chunks;
import io.sparrow.linalg.parallel.PerWorker;
import java.util.function.BooleanSupplier;

/** Codes batch after batch on several threads. On one thread, only the first call allocates. */
public final class BatchCoding implements Chunks.Task {
  private static final int CHUNK = 192;

  private final Coder coder;
  private final Parallelism parallelism;
  private final BooleanSupplier stop;
  private final PerWorker<Workspace> workspaces;
  private Matrix signals;
  private Mask mask;
  private Codes codes;

  public BatchCoding(Coder coder, Parallelism parallelism) {
    this(coder, parallelism, null);
  }

  /** Once {@code stop} is true, the remaining signals keep the codes that they had. */
  public BatchCoding(Coder coder, Parallelism parallelism, BooleanSupplier stop) {
    this.coder = coder;
    this.parallelism = parallelism;
    this.stop = stop;
    workspaces = new PerWorker<>(parallelism, coder::newWorkspace);
  }

  /** The mask is null where no value is missing. */
  public void encodeInto(Matrix signals, Mask mask, Codes codes) {
    this.signals = signals;
    this.mask = mask;
    this.codes = codes;
    Chunks.run(parallelism, Math.max(1, Blocks.count(signals.rows(), CHUNK)), this);
  }

  @Override
  public void run(int worker, int chunk) {
    if (stop != null && stop.getAsBoolean()) {
      return;
    }
    int from = chunk * CHUNK;
    int to = from + Math.min(CHUNK, signals.rows() - from);
    if (mask == null) {
      coder.encodeInto(signals, from, to, workspaces.get(worker), codes);
    } else {
      coder.encodeInto(signals, mask, from, to, workspaces.get(worker), codes);
    }
  }
}
