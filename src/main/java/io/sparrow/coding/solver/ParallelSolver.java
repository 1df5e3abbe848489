package io.sparrow.coding.solver;

import io.sparrow.kernel.rows.Blocks;
import io.sparrow.linalg.FloatMatrix;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.parallel.Chunks;
import io.sparrow.linalg.parallel.PerWorker;
import java.util.function.BooleanSupplier;

/**
 * Shares a batch among threads, each with its own solver. On one, only the first call allocates.
 */
public final class ParallelSolver implements Chunks.Task {
  private static final int CHUNK = 192;

  /** For a batch that would otherwise leave threads idle. No code depends on the chunks. */
  private static final int SHORT_CHUNK = 48;

  private final Parallelism parallelism;
  private final BooleanSupplier stop;
  private final PerWorker<Inlet> inlets;

  /** One of the two is null. */
  private Matrix signals;

  private FloatMatrix floats;
  private Observed mask;
  private CodeTable codes;
  private int from;
  private int to;
  private int chunkRows;

  /** Once {@code stop} is true, the remaining signals keep the codes that they had. */
  public ParallelSolver(
      Algorithm algorithm, Atoms atoms, Parallelism parallelism, BooleanSupplier stop) {
    this.parallelism = parallelism;
    this.stop = stop;
    inlets =
        new PerWorker<>(
            parallelism, () -> new Inlet(algorithm.newSolver(atoms), algorithm.dimension(atoms)));
  }

  /** Codes a range of rows whose shapes have been checked. The mask is null if there is none. */
  public void code(Matrix signals, int from, int to, Observed mask, CodeTable codes) {
    this.signals = signals;
    floats = null;
    share(from, to, mask, codes);
  }

  /** The same for floats. */
  public void code(FloatMatrix floats, int from, int to, Observed mask, CodeTable codes) {
    signals = null;
    this.floats = floats;
    share(from, to, mask, codes);
  }

  private void share(int from, int to, Observed mask, CodeTable codes) {
    this.mask = mask;
    this.codes = codes;
    this.from = from;
    this.to = to;
    chunkRows = (to - from) / parallelism.threads() < 4 * CHUNK ? SHORT_CHUNK : CHUNK;
    Chunks.run(parallelism, Blocks.count(to - from, chunkRows), this);
  }

  @Override
  public void run(int worker, int chunk) {
    if (stop.getAsBoolean()) {
      return;
    }
    int first = from + chunk * chunkRows;
    int count = Math.min(chunkRows, to - first);
    Inlet inlet = inlets.get(worker);
    if (signals == null) {
      inlet.code(
          floats.array(), floats.rowStart(first), floats.stride(), count, mask, codes, first);
    } else {
      int at = signals.rowStart(first);
      inlet.solver.code(signals.array(), at, signals.stride(), count, mask, codes, first);
    }
  }
}
