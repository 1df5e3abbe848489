package io.sparrow.learning;

import static io.sparrow.kernel.Vectors.ops;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Codes;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Mask;
import io.sparrow.coding.Model;
import io.sparrow.coding.internal.BatchCoding;
import io.sparrow.coding.internal.WorkingDictionary;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.internal.Require;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.BooleanSupplier;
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
  private final Function<Dictionary, ? extends Coder> newCoder;
  private final Start start;
  private final Dictionary givenStart;
  private final boolean replaceAtoms;

  AlternatingLearner(AlternatingBuilder<?> builder) {
    super(builder);
    newCoder = builder.coder;
    start = builder.start;
    givenStart = builder.givenStart;
    replaceAtoms = builder.replaceAtoms;
    if (givenStart != null && settings.atoms() > 0) {
      Require.equal("the number of atoms of the start", givenStart.atomCount(), settings.atoms());
    }
  }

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
    Factorisation state =
        newState(settings.prepare(signals), null, dictionary.atoms(), () -> false);
    state.load(codes);
    state.normaliseAtoms(new Random(settings.seed()));
    return newUpdate(state);
  }

  @Override
  public final Fit fit(Matrix signals) {
    return learn(signals, null);
  }

  /** The mask is null where no value is missing. */
  final Fit learn(Matrix signals, Mask mask) {
    Progress progress = new Progress(settings);
    Matrix prepared = mask == null ? settings.prepare(signals) : settings.prepare(signals, mask);
    Random random = new Random(settings.seed());
    Factorisation state =
        newState(prepared, mask, firstAtoms(prepared, random), progress::isCutShort);
    state.normaliseAtoms(random);
    WorkingDictionary dictionary = new WorkingDictionary(state.atomRows);
    Coder coder = coderOver(dictionary);
    Codes codes = coder.newCodes(prepared.rows());
    BatchCoding coding = new BatchCoding(coder, settings.parallelism(), state.stop);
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
        replacement.replaceUselessAtoms(codes, iteration, settings.iterations() - iteration);
      }
      dictionary.update(state.atomRows);
      progress.record(objective);
    }

    Model model = Model.of(settings.preparation(), coderOver(Dictionary.of(dictionary.atoms())));
    boolean whole = progress.iterations() > 0 && !progress.wasCutShort();
    double condition = whole ? update.conditionNumber() : Double.NaN;
    return new Fit(
        model,
        progress.report(
            Double.isNaN(condition) ? OptionalDouble.empty() : OptionalDouble.of(condition)));
  }

  private Coder coderOver(Dictionary dictionary) {
    Coder coder = newCoder.apply(dictionary);
    if (coder.dictionary() != dictionary) {
      throw Require.failure("the coder", "over other atoms", "one over the dictionary it is given");
    }
    return coder;
  }

  private Factorisation newState(Matrix signals, Mask mask, Matrix atoms, BooleanSupplier stop) {
    Require.equal("the length of an atom", atoms.columns(), signals.columns());
    return new Factorisation(
        signals, mask, atoms, freeAtoms(atoms.rows()), settings.parallelism(), stop);
  }

  /** Rows that stay zero become random directions when the atoms are normalised. */
  private Matrix firstAtoms(Matrix signals, Random random) {
    if (givenStart != null) {
      return givenStart.atoms();
    }
    int dimension = signals.columns();
    int atomCount = settings.atoms() > 0 ? settings.atoms() : 2 * dimension;
    if (start == Start.DCT) {
      int side = (int) Math.sqrt(dimension);
      int height = side * side == dimension ? side : 1;
      return Start.overcompleteDct(height, dimension / height, atomCount).atoms();
    }
    Matrix atoms = Matrix.zeros(atomCount, dimension);
    int[] unseen = new int[start == Start.DATA ? signals.rows() : 0];
    Arrays.setAll(unseen, signal -> signal);
    for (int atom = 0, left = unseen.length; atom < atomCount && left > 0; ) {
      int pick = random.nextInt(left);
      int from = signals.rowStart(unseen[pick]);
      unseen[pick] = unseen[--left];
      if (ops().norm(signals.array(), from, dimension) > 0) {
        System.arraycopy(signals.array(), from, atoms.array(), atoms.rowStart(atom++), dimension);
      }
    }
    return atoms;
  }
}
