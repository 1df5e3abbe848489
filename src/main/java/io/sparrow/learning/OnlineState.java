package io.sparrow.learning;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Model;
import io.sparrow.coding.internal.ModelAccess;
import io.sparrow.io.SignalStream;
import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;

/**
 * A run of {@link Online} that is under way: it takes batch after batch, gives a model at any time,
 * and can be saved and resumed.
 *
 * <p>One thread uses it at a time. It holds about 8·K·(2·K + 4·d) bytes, and one batch with its
 * codes. With sequential settings, {@link #update} allocates nothing once warm.
 */
public final class OnlineState {
  private static final String SECTION = "online_";

  /** Beyond this norm, sums of squares come near to overflowing. */
  private static final double LARGEST_NORM = 1e100;

  private final Online learner;

  /** Null until the first batch. */
  private Surrogate surrogate;

  /** The signal last prepared. */
  private Matrix prepared = Matrix.zeros(1, 0);

  /** The rows of a file that an unfinished pass has taken, a hash of them, and their total loss. */
  private long passRows;

  private int passHash;
  private double passLoss;

  OnlineState(Online learner) {
    this.learner = learner;
  }

  /**
   * Learns from raw signals, one per row. A batch may have any size and counts in proportion to it;
   * one above the learner's batch size is taken in pieces. A refused batch changes nothing.
   *
   * @return the batch's objective, as {@link Online} defines it; NaN if the batch is empty
   */
  public double update(Matrix signals) {
    return signals.rows() == 0 ? Double.NaN : take(signals, signals.rows(), 0) / signals.rows();
  }

  /**
   * Streams a file, in its own order, for as many passes as the learner has iterations. The
   * learner's listener, tolerance, time budget and cancellation apply. If a fit was cut short, also
   * before a save, the next one over the same data begins by finishing that pass.
   */
  public Fit fit(SignalSource source) throws IOException {
    return fit((StreamSource) source);
  }

  /** Like {@link #fit(SignalSource)}, from streams of your own. A queue allows one iteration. */
  public Fit fit(StreamSource source) throws IOException {
    Progress progress = new Progress(learner);
    while (progress.goesOn()) {
      try (SignalStream stream = source.open()) {
        pass(stream, progress);
      }
    }
    if (surrogate == null) {
      try (SignalStream stream = source.open()) {
        Matrix block = newBlock(stream);
        admit(block, Feed.fill(stream, block), 0);
      }
    }
    return progress.toFit(model(), Double.NaN);
  }

  private void pass(SignalStream stream, Progress progress) throws IOException {
    Matrix block = newBlock(stream);
    int hash = 0;
    for (long row = 0; row < passRows && Feed.fill(stream, block) > 0; row += block.rows()) {
      hash = 31 * hash + Arrays.hashCode(block.array());
    }
    if (hash != passHash) {
      endPass(); // This is other data, which the next pass takes from the top.
      return;
    }
    for (int rows = Feed.fill(stream, block); rows > 0; rows = Feed.fill(stream, block)) {
      if (progress.isCutShort()) {
        return;
      }
      passLoss += take(block, rows, passRows);
      passRows += rows;
      passHash = 31 * passHash + Arrays.hashCode(block.array());
    }
    if (passRows == 0) {
      throw progress.iterations() == 0
          ? Require.failure("the number of signals", 0, "at least 1")
          : Require.failure(
              "iterations", learner.iterations, "1, since the signals can be read only once");
    }
    double objective = passLoss / passRows;
    // First, so that a listener may save the run.
    endPass();
    progress.record(objective);
  }

  private void endPass() {
    passRows = 0;
    passHash = 0;
    passLoss = 0;
  }

  private Matrix newBlock(SignalStream stream) {
    return Matrix.zeros(learner.batchSize, stream.columns());
  }

  Fit fitShuffled(Matrix signals) {
    Progress progress = new Progress(learner);
    admit(signals, signals.rows(), 0);
    Random random = new Random(learner.seed);
    int[] order = Start.numbers(signals.rows());
    while (progress.goesOn()) {
      int left = order.length;
      double loss = 0;
      while (left > 0 && !progress.isCutShort()) {
        int rows = Math.min(left, learner.batchSize);
        for (int slot = 0; slot < rows; slot++) {
          surrogate.put(slot, prepare(signals, Start.draw(order, left--, random)));
        }
        loss += surrogate.step(rows);
      }
      if (left == 0) {
        progress.record(loss / order.length);
      }
    }
    return progress.toFit(model(), Double.NaN);
  }

  /** Learns from the first {@code count} signals, and returns the sum of their losses. */
  private double take(Matrix signals, int count, long firstRow) {
    admit(signals, count, firstRow);
    double loss = 0;
    for (int row = 0; row < count; ) {
      int rows = Math.min(count - row, learner.batchSize);
      for (int slot = 0; slot < rows; slot++) {
        surrogate.put(slot, prepare(signals, row++));
      }
      loss += surrogate.step(rows);
    }
    return loss;
  }

  /** Checks the first {@code count} signals, and takes the first atoms if there are none yet. */
  private void admit(Matrix signals, int count, long firstRow) {
    int dimension = signals.columns();
    if (surrogate != null) {
      Require.equal("the length of a signal", dimension, surrogate.atoms.columns());
    }
    if (prepared.columns() != dimension) {
      prepared = Matrix.zeros(1, dimension);
    }
    for (int row = 0; row < count; row++) {
      Require.finite(
          "the signal", firstRow + row, signals.array(), signals.rowStart(row), dimension);
      double norm = ops().norm(prepare(signals, row), 0, dimension);
      if (!(norm <= LARGEST_NORM)) {
        throw Require.failure(
            "the norm of the signal at row " + (firstRow + row), norm, "at most " + LARGEST_NORM);
      }
    }
    if (surrogate == null) {
      Matrix atoms = learner.firstAtoms(learner.prepare(signals.rowRange(0, count)));
      for (int i = 0; learner.nonNegativeAtoms && i < atoms.array().length; i++) {
        atoms.array()[i] = Math.abs(atoms.array()[i]);
      }
      surrogate = new Surrogate(learner, atoms);
    }
  }

  private double[] prepare(Matrix signals, int row) {
    System.arraycopy(
        signals.array(), signals.rowStart(row), prepared.array(), 0, signals.columns());
    learner.preparation.applyInto(prepared, prepared);
    return prepared.array();
  }

  /** How many signals the run has learned from, repeats included. */
  public long signalCount() {
    return surrogate == null ? 0 : surrogate.signalCount;
  }

  /**
   * Allocates a model of the atoms as they are now. Later batches leave it unchanged.
   *
   * @throws IllegalStateException before the first batch
   */
  public Model model() {
    if (surrogate == null) {
      throw new IllegalStateException("the run has no atoms yet; give it a batch first");
    }
    return Model.of(learner.preparation, learner.newCoder.apply(Dictionary.of(surrogate.atoms)));
  }

  /**
   * Writes the {@link #model} and all that {@link Online#resume(Path)} needs into one file, which
   * {@link Model#load(Path)} reads too. A failure leaves any older file whole.
   */
  public void save(Path file) throws IOException {
    toArchive().save(file);
  }

  /** Like {@link #save(Path)}. Leaves the stream open. */
  public void save(OutputStream out) throws IOException {
    toArchive().writeTo(out);
  }

  private Archive toArchive() {
    Archive archive = Archive.create("dictionary");
    ModelAccess.get().save(model(), archive);
    Archive run = archive.section(SECTION);
    run.put("batch_size", learner.batchSize);
    run.put("forgetting", learner.forgetting);
    run.put("non_negative_atoms", learner.nonNegativeAtoms ? 1 : 0);
    run.put("replace_atoms", learner.replaceAtoms ? 1 : 0);
    run.put("pass_rows", passRows);
    run.put("pass_loss", passLoss);
    run.put("pass_hash", passHash);
    surrogate.save(run);
    return archive;
  }

  OnlineState restore(Archive archive, Object source) throws IOException {
    Archive run = archive.section(SECTION);
    if (!run.has("signals")) {
      throw new IOException(
          source + ": it holds no online run; to learn on from its atoms, give them as the start");
    }
    Model saved = ModelAccess.get().load(archive, source);
    if (learner.atoms > 0) {
      requireAsSaved("atoms", learner.atoms, saved.dictionary().atomCount());
    }
    requireAsSaved("batchSize", learner.batchSize, run.integer("batch_size"));
    requireAsSaved("forgetting", learner.forgetting, run.number("forgetting"));
    requireAsSaved(
        "nonNegativeAtoms", learner.nonNegativeAtoms, run.integer("non_negative_atoms") != 0);
    requireAsSaved("replaceAtoms", learner.replaceAtoms, run.integer("replace_atoms") != 0);
    surrogate = new Surrogate(learner, saved.dictionary().atoms());
    // Settings are equal where they save the same bytes.
    if (!Arrays.equals(bytesOf(saved.withCoder(learner.newCoder)), bytesOf(saved))) {
      throw Require.failure(
          "coder",
          "not the saved run's",
          "its " + archive.text("coder") + " with the same settings");
    }
    requireAsSaved("preparation", learner.preparation, saved.preparation());
    passRows = (long) run.number("pass_rows");
    passLoss = run.number("pass_loss");
    passHash = run.integer("pass_hash");
    try {
      surrogate.restore(run);
    } catch (IllegalArgumentException invalid) {
      throw new IOException(
          source + ": the saved run is not valid: " + invalid.getMessage(), invalid);
    }
    return this;
  }

  private static void requireAsSaved(String name, Object value, Object saved) {
    if (!value.equals(saved)) {
      throw Require.failure(name, value, saved + ", as in the saved run");
    }
  }

  private static byte[] bytesOf(Model model) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    model.save(bytes);
    return bytes.toByteArray();
  }
}
