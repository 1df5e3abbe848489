package io.sparrow.learning;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Codes;
import io.sparrow.coding.Lasso;
import io.sparrow.coding.Workspace;
import io.sparrow.coding.internal.WorkingDictionary;
import io.sparrow.io.archive.Archive;
import io.sparrow.kernel.rows.Blocks;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import io.sparrow.linalg.parallel.Chunks;
import java.io.IOException;
import java.util.Arrays;

/**
 * The online learner's step. With the codes of past signals held, their mean error depends on the
 * atoms only through A, the mean of a·aᵀ, and B, the mean of a·xᵀ, which is all that it keeps of
 * them.
 */
final class Surrogate implements Chunks.Task {
  private static final int CHUNK = 48;

  /** An atom may go unused for this many signals per atom, and later for a quarter of the run. */
  private static final int PATIENCE = 10;

  final Matrix atoms;

  long signalCount;

  private final Online learner;
  private final int atomCount;
  private final int dimension;
  private final Matrix codeProducts;
  private final Matrix signalProducts;

  /** Per atom, the count of signals at the end of the last step that used or replaced it. */
  private final double[] lastUses;

  private final Matrix batch;
  private final WorkingDictionary dictionary;
  private final Coder coder;
  private final Codes codes;
  private final Workspace[] workspaces;

  private final double[] misfits;
  private final double[] candidate;
  private int count;

  Surrogate(Online learner, Matrix atoms) {
    this.learner = learner;
    this.atoms = atoms;
    atomCount = atoms.rows();
    dimension = atoms.columns();
    batch = Matrix.zeros(learner.batchSize, dimension);
    codeProducts = Matrix.zeros(atomCount, atomCount);
    signalProducts = Matrix.zeros(atomCount, dimension);
    lastUses = new double[atomCount];
    dictionary = new WorkingDictionary(atoms);
    coder = learner.newCoder.apply(dictionary);
    codes = coder.newCodes(learner.batchSize);
    workspaces = new Workspace[learner.parallelism.threads()];
    misfits = new double[learner.batchSize];
    candidate = new double[dimension];
  }

  /** Copies a prepared signal into a row of the batch. */
  void put(int row, double[] signal) {
    System.arraycopy(signal, 0, batch.array(), row * dimension, dimension);
  }

  /** Learns from the first {@code rows} of the batch, and returns the sum of their losses. */
  double step(int rows) {
    count = rows;
    Chunks.run(learner.parallelism, Blocks.count(count, CHUNK), this);
    double loss = measureCodes();
    absorbCodes();
    double patience = Math.max((double) PATIENCE * atomCount, signalCount / 4.0);
    for (int atom = 0; atom < atomCount; atom++) {
      if (learner.replaceAtoms && signalCount - lastUses[atom] >= patience) {
        replace(atom);
      } else {
        improve(atom);
      }
    }
    dictionary.update(atoms);
    return loss;
  }

  /** Codes one chunk of the batch. */
  @Override
  public void run(int worker, int chunk) {
    if (workspaces[worker] == null) {
      workspaces[worker] = coder.newWorkspace();
    }
    int from = chunk * CHUNK;
    coder.encodeInto(batch, from, from + Math.min(CHUNK, count - from), workspaces[worker], codes);
  }

  private double measureCodes() {
    double lambda = coder instanceof Lasso lasso ? lasso.lambda() : 0;
    double loss = 0;
    for (int signal = 0; signal < count; signal++) {
      misfits[signal] = codes.residualNorm(signal);
      loss += loss(codes, signal, lambda);
    }
    return loss;
  }

  /** ½‖x − Σ a_j·d_j‖² + λ·Σ|a_j| of one signal. */
  static double loss(Codes codes, int signal, double lambda) {
    double loss = codes.residualNorm(signal) * codes.residualNorm(signal) / 2;
    for (int entry = 0; entry < codes.size(signal); entry++) {
      loss += lambda * Math.abs(codes.value(signal, entry));
    }
    return loss;
  }

  private void absorbCodes() {
    // Weights of t^p sum to n^(p+1), up to a factor, however the signals were cut into batches.
    double logShare = StrictMath.log((double) signalCount / (signalCount + count));
    double kept = StrictMath.exp((learner.forgetting + 1) * logShare);
    double weight = (1 - kept) / count;
    double[] a = codeProducts.array();
    double[] b = signalProducts.array();
    ops().scale(kept, a, 0, a, 0, a.length);
    ops().scale(kept, b, 0, b, 0, b.length);
    signalCount += count;
    for (int signal = 0; signal < count; signal++) {
      for (int entry = 0, size = codes.size(signal); entry < size; entry++) {
        int atom = codes.index(signal, entry);
        double weighted = weight * codes.value(signal, entry);
        for (int other = 0; other < size; other++) {
          a[atom * atomCount + codes.index(signal, other)] += weighted * codes.value(signal, other);
        }
        ops()
            .addScaled(weighted, batch.array(), signal * dimension, b, atom * dimension, dimension);
        lastUses[atom] = signalCount;
      }
    }
  }

  /** With the other atoms held, the best one points along B_j − Σ_{i≠j} A_ji·d_i. */
  private void improve(int atom) {
    double energy = codeProducts.get(atom, atom);
    if (energy > 0) {
      codeProducts.set(atom, atom, 0);
      ops().scale(-1, signalProducts.array(), atom * dimension, candidate, 0, dimension);
      ops()
          .addRows(
              codeProducts.array(),
              atom * atomCount,
              atomCount,
              atoms.array(),
              0,
              dimension,
              candidate,
              0,
              dimension);
      codeProducts.set(atom, atom, energy);
      if (makeAtom(-1, candidate, 0)) {
        System.arraycopy(candidate, 0, atoms.array(), atom * dimension, dimension);
      }
    }
  }

  /** Puts the batch's worst coded signal in an atom's place, each signal once at most. */
  private void replace(int atom) {
    int worst = Replacement.worst(misfits, count);
    int at = worst * dimension;
    boolean helps =
        misfits[worst] > Replacement.NEGLIGIBLE * ops().norm(batch.array(), at, dimension);
    misfits[worst] = 0;
    if (helps && makeAtom(1, batch.array(), at)) {
      forget(atom);
      System.arraycopy(candidate, 0, atoms.array(), atom * dimension, dimension);
      lastUses[atom] = signalCount;
    }
  }

  /** Takes an atom out of the past codes, and what it explained out of the past signals. */
  private void forget(int atom) {
    double[] b = signalProducts.array();
    for (int other = 0; other < atomCount; other++) {
      ops()
          .addScaled(
              -codeProducts.get(other, atom),
              atoms.array(),
              atom * dimension,
              b,
              other * dimension,
              dimension);
      codeProducts.set(other, atom, 0);
      codeProducts.set(atom, other, 0);
    }
    Arrays.fill(b, atom * dimension, (atom + 1) * dimension, 0);
  }

  /** Makes the candidate the allowed atom nearest to ± a vector, if that has a direction. */
  private boolean makeAtom(double sign, double[] vector, int at) {
    ops().scale(sign, vector, at, candidate, 0, dimension);
    for (int i = 0; learner.nonNegativeAtoms && i < dimension; i++) {
      candidate[i] = Math.max(0, candidate[i]);
    }
    return Factorisation.normalise(candidate, 0, dimension) > 0;
  }

  void save(Archive archive) {
    archive.put("signals", signalCount);
    archive.put("code_products", codeProducts);
    archive.put("signal_products", signalProducts);
    archive.put("last_uses", lastUses);
  }

  void restore(Archive archive) throws IOException {
    signalCount = (long) Require.nonNegative("signals", archive.number("signals"));
    restore("code_products", archive.matrix("code_products"), codeProducts);
    restore("signal_products", archive.matrix("signal_products"), signalProducts);
    restore(
        "last_uses",
        Matrix.ofRows(archive.doubles("last_uses")),
        Matrix.wrap(lastUses, 1, atomCount));
  }

  private static void restore(String name, Matrix saved, Matrix target) {
    Require.shape(name, saved, target.rows(), target.columns());
    Require.finite(name, saved);
    saved.copyInto(target);
  }
}
