package io.sparrow.learning;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Codes;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Mask;
import io.sparrow.coding.Model;
import io.sparrow.coding.batch.BatchCoding;
import io.sparrow.coding.internal.WorkingDictionary;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Function;

/**
 * A learner that codes the signals, improves the atoms with the codes' support fixed, and repeats.
 * A fit that is cut short returns the atoms of its last whole iteration.
 *
 * <p>Immutable and shared between threads. A fit allocates memory in proportion to the number of
 * signals; on one thread its iterations allocate nothing once warm. Only Sparrow extends this
 * class.
 */
public abstract class AlternatingLearner extends Learner {
  final Function<Dictionary, Coder> newCoder;
  final boolean replaceAtoms;

  AlternatingLearner(AlternatingBuilder<?> builder) {
    super(builder);
    newCoder = builder.coder;
    replaceAtoms = builder.replaceAtoms;
  }

  @Override
  public abstract AlternatingBuilder<?> toBuilder();

  abstract DictionaryUpdate newUpdate(Factorisation state);

  /** Which atoms may move. */
  boolean[] freeAtoms(int atomCount) {
    boolean[] free = new boolean[atomCount];
    Arrays.fill(free, true);
    return free;
  }

  /**
   * Sets up this learner's dictionary update on its own, from given atoms and codes, whose support
   * then stays fixed. It copies both, and keeps reading the signals.
   */
  public final DictionaryUpdate newUpdate(Matrix signals, Dictionary dictionary, Codes codes) {
    Require.equal("the number of codes", codes.count(), signals.rows());
    Require.equal("the number of atoms of a code", codes.atomCount(), dictionary.atomCount());
    Factorisation state = new Factorisation(this, prepare(signals), null, dictionary.atoms(), null);
    state.load(codes);
    state.normaliseAtoms(new Random(seed));
    return newUpdate(state);
  }

  @Override
  public final Fit fit(Matrix signals) {
    return learn(new Progress(this), prepare(signals), null);
  }

  /** The mask is null where no value is missing. */
  final Fit learn(Progress progress, Matrix prepared, Mask mask) {
    // Of given atoms, only the free ones are scaled.
    Matrix first = start == null ? givenStart.atoms() : firstAtoms(prepared);
    Factorisation state = new Factorisation(this, prepared, mask, first, progress);
    if (start == null) {
      state.normaliseAtoms(new Random(seed));
    }
    WorkingDictionary dictionary = new WorkingDictionary(state.atomRows);
    Coder coder = newCoder.apply(dictionary);
    Codes codes = coder.newCodes(prepared.rows());
    BatchCoding coding = new BatchCoding(coder, parallelism, progress);
    DictionaryUpdate update = newUpdate(state);
    Replacement replacement = replaceAtoms ? new Replacement(state) : null;

    while (progress.goesOn()) {
      coding.encodeInto(prepared, mask, codes);
      state.load(codes);
      double objective = progress.isCutShort() ? Double.NaN : update.step();
      if (progress.isCutShort()) {
        break;
      }
      if (replacement != null) {
        int iteration = progress.iterations() + 1;
        replacement.replaceUselessAtoms(codes, iteration, iterations - iteration);
      }
      dictionary.update(state.atomRows);
      progress.record(objective);
    }

    Model model = Model.of(preparation, newCoder.apply(Dictionary.of(dictionary.atoms())));
    boolean whole = progress.iterations() > 0 && !progress.wasCutShort();
    return progress.toFit(model, whole ? update.conditionNumber() : Double.NaN);
  }
}
