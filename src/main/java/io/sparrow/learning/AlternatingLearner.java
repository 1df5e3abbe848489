package io.sparrow.learning;

import io.sparrow.coding.Codes;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Mask;
import io.sparrow.learning.alternating.Alternation;
import io.sparrow.learning.alternating.AtomUpdate;
import io.sparrow.learning.alternating.ConditionNumber;
import io.sparrow.learning.alternating.Factorisation;
import io.sparrow.learning.atoms.FirstAtoms;
import io.sparrow.learning.run.Progress;
import io.sparrow.learning.run.SparseSettings;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.util.Arrays;
import java.util.Random;
import java.util.function.BooleanSupplier;

/**
 * A learner that codes the signals, improves the atoms with the codes' support fixed, and repeats.
 * A fit that is cut short returns the atoms of its last whole iteration.
 *
 * <p>Immutable and shared between threads. A fit allocates memory in proportion to the number of
 * signals; on one thread its iterations allocate nothing once warm. Only Sparrow extends this
 * class.
 */
public abstract class AlternatingLearner extends Learner {
  final SparseSettings sparse;

  AlternatingLearner(AlternatingBuilder<?> builder) {
    super(builder);
    sparse = builder.sparseSettings(settings);
  }

  @Override
  public abstract AlternatingBuilder<?> toBuilder();

  abstract AtomUpdate newUpdate(Factorisation state);

  /** Which atoms may move. */
  boolean[] freeAtoms(int atomCount) {
    boolean[] free = new boolean[atomCount];
    Arrays.fill(free, sparse.fixed().count(), atomCount, true);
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
    return new DictionaryUpdate(state, newUpdate(state));
  }

  @Override
  public final Fit fit(Matrix signals) {
    return learn(signals, null);
  }

  /** The mask is null where no value is missing. */
  final Fit learn(Matrix signals, Mask mask) {
    Progress progress = new Progress(settings.rules());
    Matrix prepared = mask == null ? settings.prepare(signals) : preparation().apply(signals, mask);
    Dictionary given = settings.givenStart();
    Matrix first =
        given == null ? FirstAtoms.of(settings, sparse.fixed(), prepared) : given.atoms();
    Factorisation state = newState(prepared, mask, first, progress);
    if (given != null) {
      state.normaliseAtoms(new Random(settings.seed())); // Only the free ones are scaled.
    }
    Matrix atoms = Alternation.run(state, newUpdate(state), sparse, progress);

    boolean whole = progress.iterations() > 0 && !progress.wasCutShort();
    double conditionNumber = whole ? ConditionNumber.of(state) : Double.NaN;
    Report report = progress.report().withConditionNumber(conditionNumber);
    return toFit(sparse.model(preparation(), atoms), report, signals, mask);
  }

  private Factorisation newState(Matrix prepared, Mask mask, Matrix atoms, BooleanSupplier stop) {
    sparse.fixed().placeIn(atoms);
    return new Factorisation(
        prepared, mask, atoms, freeAtoms(atoms.rows()), settings.parallelism(), stop);
  }
}
