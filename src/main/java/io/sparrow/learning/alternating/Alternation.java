package io.sparrow.learning.alternating;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Codes;
import io.sparrow.coding.batch.BatchCoding;
import io.sparrow.coding.internal.WorkingDictionary;
import io.sparrow.learning.run.Progress;
import io.sparrow.learning.run.SparseSettings;
import io.sparrow.linalg.Matrix;

/** The loop that the alternating learners share. */
public final class Alternation {
  private Alternation() {}

  /** Codes and updates in turn, and returns the atoms of the last whole iteration. */
  public static Matrix run(
      Factorisation state, AtomUpdate update, SparseSettings sparse, Progress progress) {
    WorkingDictionary dictionary = new WorkingDictionary(state.atomRows);
    Coder coder = sparse.newCoder().apply(dictionary);
    Codes codes = coder.newCodes(state.count);
    BatchCoding coding = new BatchCoding(coder, state.parallelism, progress);
    Replacement replacement = sparse.replaceAtoms() ? new Replacement(state) : null;

    while (progress.goesOn()) {
      coding.encodeInto(state.signals, state.mask, codes);
      state.load(codes);
      double objective = progress.isCutShort() ? Double.NaN : update.step();
      if (progress.isCutShort()) {
        break;
      }
      if (replacement != null) {
        replacement.replaceUselessAtoms(
            codes, progress.iterations() + 1, progress.iterationsLeft() - 1);
      }
      dictionary.update(state.atomRows);
      progress.record(objective);
    }
    return dictionary.atoms();
  }
}
