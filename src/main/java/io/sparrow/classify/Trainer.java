package io.sparrow.classify;

import io.sparrow.kernel.rows.Vectors;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.check.Require;
import java.util.concurrent.CancellationException;

/**
 * Immutable settings that turn labelled signals into a {@link Classifier}. Threads may share one;
 * each fit allocates its own state. Only Sparrow extends this class.
 */
public abstract class Trainer {
  Trainer() {}

  /** Learns from signals, one per row, on the calling thread. */
  public final Classifier fit(Matrix signals, Labels labels) {
    return fit(signals, labels, Parallelism.sequential());
  }

  /**
   * Learns from signals, one per row, with the same result on any number of threads. A class may
   * have one member. With one class only, the classifier always answers that class.
   *
   * @throws CancellationException if the calling thread is interrupted, whose flag stays set
   */
  public final Classifier fit(Matrix signals, Labels labels, Parallelism parallelism) {
    Classifier classifier = train(signals, checked(signals, labels), parallelism);
    cancelIf(Thread.currentThread().isInterrupted());
    return classifier;
  }

  /** The signals are finite, and every class has a member. */
  abstract Classifier train(Matrix signals, Labels labels, Parallelism parallelism);

  /** Checks a training set, and returns its labels without any class that has no member. */
  static Labels checked(Matrix signals, Labels labels) {
    if (labels.count() != signals.rows()) {
      throw Require.failure(
          "the number of labels", labels.count(), signals.rows() + ", one for each signal");
    }
    Require.atLeast("the number of signals", signals.rows(), 1);
    Require.atLeast("the length of a signal", signals.columns(), 1);
    for (int row = 0; row < signals.rows(); row++) {
      checkSignal(row, signals.array(), signals.rowStart(row), signals.columns());
    }
    return Labels.of(labels.toList());
  }

  /** A classifier that is half trained would answer wrongly without a sign, so none is returned. */
  static void cancelIf(boolean interrupted) {
    if (interrupted) {
      throw new CancellationException("the training was interrupted");
    }
  }

  static boolean isModerate(double[] values, int at, int length) {
    return Vectors.ops().dot(values, at, values, at, length) < 1e300;
  }

  /** Refuses a signal whose distances to others would not be finite. */
  static void checkSignal(int row, double[] values, int at, int length) {
    if (!isModerate(values, at, length)) {
      Require.finite("the signal", row, values, at, length);
      throw Require.failure(
          "the norm of the signal at row " + row,
          Vectors.ops().norm(values, at, length),
          "less than 1e150");
    }
  }
}
