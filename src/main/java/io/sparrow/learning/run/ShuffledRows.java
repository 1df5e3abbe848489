package io.sparrow.learning.run;

import io.sparrow.io.SignalStream;
import io.sparrow.learning.StreamSource;
import io.sparrow.linalg.Matrix;
import java.util.Random;

/** The rows of a matrix, in a new random order each time that they are opened. */
public final class ShuffledRows implements StreamSource, SignalStream {
  private final HeldSignals signals;
  private final Shuffle shuffle;

  public ShuffledRows(HeldSignals signals, long seed) {
    this.signals = signals;
    shuffle = new Shuffle(signals.rows(), new Random(seed));
  }

  @Override
  public SignalStream open() {
    shuffle.beginRound();
    return this;
  }

  @Override
  public int columns() {
    return signals.columns();
  }

  @Override
  public int read(Matrix block) {
    int rows = Math.min(block.rows(), shuffle.left());
    for (int row = 0; row < rows; row++) {
      signals.copyRow(shuffle.draw(), block.array(), block.rowStart(row));
    }
    return rows;
  }
}
