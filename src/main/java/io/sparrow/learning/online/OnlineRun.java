package io.sparrow.learning.online;

import io.sparrow.coding.Model;
import io.sparrow.learning.atoms.FirstAtoms;
import io.sparrow.learning.run.FixedAtoms;
import io.sparrow.learning.run.HeldSignals;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** An online run: signals gather into a mini-batch, which is coded and then moves the atoms. */
public final class OnlineRun {
  final OnlineSettings settings;

  /** Guards all that changes. It is fair, so that a busy updater cannot starve a snapshot. */
  final Lock lock = new ReentrantLock(true);

  final PassPosition position;

  /** These three are null until the first signal. */
  private Admission admission;

  private OnlineUpdate update;
  private MiniBatch batch;

  /** Whether the atoms come from a single signal, and give way to a start from the first batch. */
  private boolean provisional;

  private List<String> headings = List.of();

  public OnlineRun(OnlineSettings settings) {
    this.settings = settings;
    position = new PassPosition();
  }

  /** Goes on from a snapshot, which it takes over. */
  OnlineRun(OnlineSettings settings, Snapshot snapshot) {
    this.settings = settings;
    position = snapshot.position();
    headings = snapshot.headings();
    update = snapshot.update();
    admission = new Admission(settings.common().preparation(), update.atoms.columns());
    admission.hasScale = true;
    batch = new MiniBatch(settings, update.atoms);
    Matrix waiting = snapshot.waiting();
    for (int row = 0; row < waiting.rows(); row++) {
      batch.add(waiting.array(), waiting.rowStart(row));
    }
    provisional = update.signalCount == 0 && waiting.rows() > 0;
  }

  /** Learns from the first {@code count} signals now, and returns the sum of their losses. */
  public double take(Matrix signals, int count, long firstRow) {
    lock.lock();
    try {
      admit(signals, count, firstRow);
      stepIfWaiting();
      double loss = 0;
      for (int row = 0; row < count; ) {
        while (row < count && !batch.isFull()) {
          add(signals, row++);
        }
        loss += step(0);
      }
      return loss;
    } finally {
      lock.unlock();
    }
  }

  /** Codes one signal and returns its loss. The atoms move once the batch is full. */
  public double gather(double[] values, int offset, int length) {
    lock.lock();
    try {
      if (update == null) {
        admit(Matrix.wrap(values, offset, 1, length, length), 1, 0);
        provisional = true;
      }
      admission.check(values, offset, length, length, 1, 0);
      batch.add(admission.prepare(values, offset), 0);
      return batch.isFull() ? step(batch.size() - 1) : batch.code(batch.size() - 1);
    } finally {
      lock.unlock();
    }
  }

  /** Learns from signals that were coded elsewhere, over the atoms of the present model. */
  public void take(CodeSums sums) {
    lock.lock();
    try {
      sums.requireFrom(model());
      stepIfWaiting();
      if (sums.count() > 0) {
        update.step(sums);
        batch.follow(update.atoms);
      }
    } finally {
      lock.unlock();
    }
  }

  /** Checks the first {@code count} signals, and takes the first atoms if there are none yet. */
  void admit(Matrix signals, int count, long firstRow) {
    int length = signals.columns();
    admissionFor(length)
        .check(signals.array(), signals.offset(), signals.stride(), length, count, firstRow);
    if (update == null) {
      begin(new HeldSignals(signals.rowRange(0, count)));
    }
  }

  /** The same for all the signals of a new run. */
  void admit(HeldSignals signals) {
    admissionFor(signals.columns()).check(signals);
    begin(signals);
  }

  private Admission admissionFor(int length) {
    if (update == null) {
      requireHeadings(headings, length);
      admission = new Admission(settings.common().preparation(), length);
    }
    return admission;
  }

  private void begin(HeldSignals signals) {
    Matrix atoms = firstAtoms(settings.common().prepare(signals));
    batch = new MiniBatch(settings, atoms);
    update = new OnlineUpdate(settings, atoms);
  }

  private Matrix firstAtoms(HeldSignals prepared) {
    FixedAtoms fixed = settings.sparse().fixed();
    return settings.nonNegativeAtoms()
        ? FirstAtoms.nonNegative(settings.common(), fixed, prepared)
        : FirstAtoms.of(settings.common(), fixed, prepared);
  }

  /** Puts an admitted signal into the batch. */
  void add(Matrix signals, int row) {
    batch.add(admission.prepare(signals.array(), signals.rowStart(row)), 0);
  }

  /** Learns from the batch and empties it. Returns the sum of the losses from a row on. */
  double step(int firstRow) {
    if (provisional) {
      firstAtoms(new HeldSignals(batch.signals.rowRange(0, batch.size()))).copyInto(update.atoms);
      batch.follow(update.atoms);
      provisional = false;
    }
    double loss = batch.code(firstRow);
    update.step(batch);
    batch.clear();
    batch.follow(update.atoms);
    return loss;
  }

  private void stepIfWaiting() {
    if (batch.size() > 0) {
      step(0);
    }
  }

  boolean hasAtoms() {
    return update != null;
  }

  public long signalCount() {
    lock.lock();
    try {
      return update == null ? 0 : update.signalCount + batch.size();
    } finally {
      lock.unlock();
    }
  }

  public void setHeadings(List<String> newHeadings) {
    lock.lock();
    try {
      if (update != null) {
        requireHeadings(newHeadings, update.atoms.columns());
      }
      headings = List.copyOf(newHeadings);
    } finally {
      lock.unlock();
    }
  }

  private static void requireHeadings(List<String> headings, int dimension) {
    if (!headings.isEmpty() && headings.size() != dimension) {
      throw Require.failure("headings", "a list of " + headings.size(), dimension + " or none");
    }
  }

  Snapshot snapshot() {
    lock.lock();
    try {
      if (update == null) {
        throw new IllegalStateException("the run has no atoms yet; give it a batch first");
      }
      return new Snapshot(
          update.copy(),
          batch.signals.rowRange(0, batch.size()).copy(),
          new PassPosition().set(position.rows, position.hash, position.loss),
          headings);
    } finally {
      lock.unlock();
    }
  }

  public Model model() {
    return modelOf(snapshot());
  }

  /** A twin learns from any waiting signals, so that asking for a model never changes a run. */
  Model modelOf(Snapshot snapshot) {
    OnlineUpdate state = snapshot.update();
    if (snapshot.waiting().rows() > 0) {
      state = state.copy();
      new OnlineRun(
              settings, new Snapshot(state, snapshot.waiting(), new PassPosition(), List.of()))
          .step(0);
    }
    return settings
        .sparse()
        .model(settings.common().preparation(), state.atoms)
        .withHeadings(snapshot.headings());
  }
}
