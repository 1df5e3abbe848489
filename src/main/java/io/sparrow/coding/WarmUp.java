package io.sparrow.coding;

import io.sparrow.kernel.AllKernels;
import io.sparrow.kernel.dispatch.Dispatch;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/**
 * Gets the JVM to compile Sparrow's inner loops before a service takes its first request. Until
 * then the vector kernels are slow and allocate.
 *
 * <p>Runs on the calling thread, and makes short-lived garbage. Any platform thread may call it, at
 * any time.
 */
public final class WarmUp {
  /** The coders count as compiled when no round has been clearly faster for this long. */
  private static final long PLATEAU_NANOS = 500_000_000;

  private static final double CLEARLY_FASTER = 0.9;

  /** More signals than a block, and not a whole number of tiles. */
  private static final int SIGNALS = 59;

  private final Coder coder;
  private final Workspace workspace;
  private final Code code;
  private final Codes codes;
  private final Matrix signals;

  private WarmUp(Coder coder, Random random) {
    this.coder = coder;
    workspace = coder.newWorkspace();
    code = coder.newCode();
    codes = coder.newCodes(SIGNALS);
    // Noise, except for a signal of zeros and one that a single atom explains.
    signals = noise(random, SIGNALS, coder.dimension());
    Matrix sparse = Matrix.zeros(2, coder.dictionary().atomCount());
    sparse.set(1, 0, 1);
    coder.decode(Codes.ofDense(sparse)).copyInto(signals.rowRange(0, 2));
  }

  /**
   * Takes every branch of every kernel, then runs {@link Omp} and the given coders until they
   * neither allocate nor get faster. Afterwards no coder of any shape allocates in its {@code
   * …Into} methods, beyond the few bytes that the JVM spends once on loading a class.
   *
   * @return whether it finished; false if the time ran out or the thread was interrupted
   * @throws IllegalStateException on the vector backend, if the JVM does not count the bytes that
   *     this thread allocates, as on a virtual thread
   */
  public static boolean run(Duration timeout, Coder... coders) {
    if (timeout.isNegative()) {
      throw Require.failure("timeout", timeout, "0 or more");
    }
    if (Dispatch.VECTOR && Dispatch.allocatedBytes() < 0) {
      throw new IllegalStateException(
          "the warm-up needs the JVM's count of allocated bytes: call it on a platform thread,"
              + " with the module jdk.management and the count switched on");
    }
    long start = System.nanoTime();
    long budget = TimeUnit.NANOSECONDS.convert(timeout);
    if (!AllKernels.train(budget)) {
      return false;
    }
    WarmUp[] exercises = exercises(coders);
    long fastest = Long.MAX_VALUE;
    long lastGain = System.nanoTime();
    for (long now = lastGain; now - lastGain < PLATEAU_NANOS; ) {
      long began = now;
      long allocated = Dispatch.allocatedBytes();
      for (int row = 0; row <= SIGNALS; row++) {
        if (System.nanoTime() - start >= budget || Thread.currentThread().isInterrupted()) {
          return false;
        }
        for (WarmUp exercise : exercises) {
          exercise.code(row);
        }
      }
      now = System.nanoTime();
      if (now - began < CLEARLY_FASTER * fastest || Dispatch.allocatedBytes() != allocated) {
        fastest = Math.min(fastest, now - began);
        lastGain = now;
      }
    }
    return true;
  }

  private static WarmUp[] exercises(Coder[] given) {
    Random random = new Random(1);
    Dictionary usual = Dictionary.of(noise(random, 128, 32));
    // Few, long and dependent atoms: tails, a second slab, and stops for want of a useful atom.
    Matrix dependent = noise(random, 5, 259);
    dependent.rowRange(0, 2).copyInto(dependent.rowRange(2, 4));
    List<Coder> coders = new ArrayList<>(List.of(given));
    coders.add(Omp.builder(usual).sparsity(8).build());
    coders.add(Omp.builder(usual).maxResidual(4).build());
    coders.add(Omp.builder(Dictionary.of(dependent)).sparsity(9).build());
    return coders.stream().map(coder -> new WarmUp(coder, random)).toArray(WarmUp[]::new);
  }

  /** Codes one signal, or after the last one the whole batch. */
  private void code(int row) {
    if (row < SIGNALS) {
      coder.encodeInto(signals.array(), signals.rowStart(row), workspace, code);
    } else {
      coder.encodeInto(signals, workspace, codes);
    }
  }

  private static Matrix noise(Random random, int rows, int columns) {
    return Matrix.wrap(
        random.doubles(Require.arrayLength(rows, columns), -2, 2).toArray(), rows, columns);
  }
}
