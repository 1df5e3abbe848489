package io.sparrow.series.pass;

import io.sparrow.coding.Mask;
import io.sparrow.io.SignalStream;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;

/** A series in memory as a stream, with NaN wherever a mask hides a value. */
public final class MatrixStream implements SignalStream {
  private final Matrix series;
  private final Mask mask;
  private int next;

  /** The mask may be null. */
  public MatrixStream(Matrix series, Mask mask) {
    if (mask != null) {
      Require.shape("the masked series", series, mask.rows(), mask.columns());
    }
    this.series = series;
    this.mask = mask;
  }

  @Override
  public int columns() {
    return series.columns();
  }

  @Override
  public int read(Matrix block) {
    int rows = Math.min(block.rows(), series.rows() - next);
    series.rowRange(next, next + rows).copyInto(block.rowRange(0, rows));
    for (int row = 0; mask != null && row < rows; row++) {
      hide(row, block);
    }
    next += rows;
    return rows;
  }

  private void hide(int row, Matrix block) {
    for (int channel = 0; channel < columns(); channel++) {
      if (!mask.isObserved(next + row, channel)) {
        block.set(row, channel, Double.NaN);
      } else if (Double.isNaN(block.get(row, channel))) {
        String name = "the observed value at sample " + (next + row) + ", channel " + channel;
        throw Require.failure(name, Double.NaN, "a finite number");
      }
    }
  }
}
