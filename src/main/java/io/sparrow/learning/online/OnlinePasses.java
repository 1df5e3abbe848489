package io.sparrow.learning.online;

import io.sparrow.io.SignalStream;
import io.sparrow.learning.Report;
import io.sparrow.learning.StreamSource;
import io.sparrow.learning.run.HeldSignals;
import io.sparrow.learning.run.Progress;
import io.sparrow.learning.run.Shuffle;
import io.sparrow.learning.run.SignalPass;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.io.IOException;
import java.util.Random;

/** A fit by passes: each gives a run all the signals once, and is one iteration. */
public final class OnlinePasses {
  private final OnlineRun run;
  private final PassPosition position;
  private final Progress progress;
  private final int batchSize;

  private OnlinePasses(OnlineRun run) {
    this.run = run;
    position = run.position;
    progress = new Progress(run.settings.common().rules());
    batchSize = run.settings.batchSize();
  }

  /** Takes the signals in a new order on each pass. No other thread may have the run. */
  public static Report shuffled(OnlineRun run, HeldSignals signals) {
    return new OnlinePasses(run).shuffle(signals);
  }

  /** Takes the signals in their own order, from where an unfinished pass over them ended. */
  public static Report streamed(OnlineRun run, StreamSource source) throws IOException {
    run.settings.common().requireNoCodesKept();
    return new OnlinePasses(run).stream(source);
  }

  private Report shuffle(HeldSignals signals) {
    run.admit(signals);
    Matrix signal = Matrix.zeros(1, signals.columns());
    Shuffle shuffle = new Shuffle(signals.rows(), new Random(run.settings.common().seed()));
    while (progress.goesOn()) {
      shuffle.beginRound();
      double loss = 0;
      while (shuffle.left() > 0 && !progress.isCutShort()) {
        for (int rows = Math.min(shuffle.left(), batchSize); rows > 0; rows--) {
          signals.copyRow(shuffle.draw(), signal.array(), 0);
          run.add(signal, 0);
        }
        loss += run.step(0);
      }
      if (shuffle.left() == 0) {
        progress.record(loss / signals.rows());
      }
    }
    return progress.report();
  }

  private Report stream(StreamSource source) throws IOException {
    while (progress.goesOn()) {
      try (SignalStream stream = source.open()) {
        pass(stream);
      }
    }
    if (!run.hasAtoms()) {
      try (SignalStream stream = source.open()) {
        Matrix block = Matrix.zeros(batchSize, stream.columns());
        int rows = SignalPass.fill(stream, block);
        atomically(() -> run.admit(block, rows, 0));
      }
    }
    return progress.report();
  }

  private void pass(SignalStream stream) throws IOException {
    Matrix block = Matrix.zeros(batchSize, stream.columns());
    if (!skipTakenRows(stream, block)) {
      endPass(); // This is other data, which the next pass takes from the top.
      return;
    }
    for (int rows; (rows = SignalPass.fill(stream, block)) > 0; ) {
      if (progress.isCutShort()) {
        return;
      }
      take(block, rows);
    }
    if (position.rows == 0) {
      throw progress.iterations() == 0
          ? Require.failure("the number of signals", 0, "at least 1")
          : Require.failure(
              "iterations",
              run.settings.common().rules().iterations(),
              "1, since the signals can be read only once");
    }
    double objective = position.loss / position.rows;
    endPass(); // First, so that a listener may save the run.
    progress.record(objective);
  }

  /** Returns whether the stream begins with the rows that an unfinished pass has taken. */
  private boolean skipTakenRows(SignalStream stream, Matrix block) throws IOException {
    int hash = 0;
    for (long row = 0;
        row < position.rows && SignalPass.fill(stream, block) > 0;
        row += batchSize) {
      hash = PassPosition.extend(hash, block);
    }
    return hash == position.hash;
  }

  /** A snapshot sees the atoms and the position move together. */
  private void take(Matrix block, int rows) {
    run.lock.lock();
    try {
      position.advance(block, rows, run.take(block, rows, position.rows));
    } finally {
      run.lock.unlock();
    }
  }

  private void endPass() {
    atomically(() -> position.set(0, 0, 0));
  }

  private void atomically(Runnable change) {
    run.lock.lock();
    try {
      change.run();
    } finally {
      run.lock.unlock();
    }
  }
}
