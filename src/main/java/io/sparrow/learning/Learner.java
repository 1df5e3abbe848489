package io.sparrow.learning;

import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Preparation;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.check.Require;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.BooleanSupplier;

/**
 * Immutable settings that turn signals into a model. Threads may share one; each fit allocates its
 * own state. Only Sparrow extends this class.
 */
public abstract class Learner {
  /** 0 leaves the count to the learner. */
  final int atoms;

  /** One of these two is null. */
  final Start start;

  final Dictionary givenStart;
  final int iterations;
  final double tolerance;
  final long seed;
  final Preparation preparation;
  final Parallelism parallelism;
  final long budgetNanos;

  /** Either of these two may be null. */
  final ProgressListener listener;

  final BooleanSupplier cancellation;

  Learner(LearnerBuilder<?> builder) {
    start = builder.start;
    givenStart = builder.givenStart;
    atoms = givenStart == null ? builder.atoms : givenStart.atomCount();
    if (builder.atoms > 0 && builder.atoms != atoms) {
      throw Require.failure("atoms", builder.atoms, atoms + ", as many as the start has");
    }
    iterations = builder.iterations;
    tolerance = builder.tolerance;
    seed = builder.seed;
    preparation = builder.preparation;
    parallelism = builder.parallelism;
    listener = builder.listener;
    cancellation = builder.cancellation;
    budgetNanos = builder.budgetNanos;
  }

  /** Learns from signals, one per row, and leaves them unchanged. */
  public abstract Fit fit(Matrix signals);

  /** Returns a new builder that holds these settings. */
  public abstract LearnerBuilder<?> toBuilder();

  /** How many atoms a fit starts with. Empty where the signals decide. */
  public final OptionalInt atoms() {
    return atoms > 0 ? OptionalInt.of(atoms) : OptionalInt.empty();
  }

  /** The cap on iterations. */
  public final int iterations() {
    return iterations;
  }

  /** The relative change of the objective that ends a fit; 0 if none does. */
  public final double tolerance() {
    return tolerance;
  }

  /** What is done to each signal first. */
  public final Preparation preparation() {
    return preparation;
  }

  /** Checks the signals and returns them prepared: the same matrix where there is nothing to do. */
  final Matrix prepare(Matrix signals) {
    requireSome(signals);
    Require.finite("the signal", signals);
    return preparation.isNone() ? signals : preparation.apply(signals);
  }

  static void requireSome(Matrix signals) {
    Require.atLeast("the number of signals", signals.rows(), 1);
    Require.atLeast("the length of a signal", signals.columns(), 1);
  }

  /** Returns this learner's start in a new matrix, by default two atoms per value of a signal. */
  final Matrix firstAtoms(Matrix signals) {
    return firstAtoms(start, signals, atoms > 0 ? atoms : 2 * signals.columns());
  }

  /**
   * Returns atoms of unit norm in a new matrix. Where the kind is null, they are the given ones.
   */
  final Matrix firstAtoms(Start kind, Matrix signals, int count) {
    Random random = new Random(seed);
    Matrix first = kind == null ? givenStart.atoms() : kind.atoms(signals, count, random);
    Require.equal("the length of an atom", first.columns(), signals.columns());
    for (int atom = 0; atom < first.rows(); atom++) {
      Start.makeUnit(first, atom, random);
    }
    return first;
  }
}
