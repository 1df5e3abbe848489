package io.sparrow.learning;

import io.sparrow.io.MatrixReader;
import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.io.UncheckedIOException;

/** One pass, block by block, over the signals of a matrix or a file. */
final class Feed implements AutoCloseable {
  /** A pass that is cut short still gives this many signals, so that there is a model. */
  private static final int LEAST_SIGNALS = 4096;

  final int dimension;

  /** The signals given so far. */
  long count;

  /** Unless it is null, this may cut the pass short. */
  Progress clock;

  private Matrix signals;
  private MatrixReader reader;

  Feed(Matrix signals) {
    this.signals = signals;
    dimension = signals.columns();
  }

  Feed(MatrixReader reader) {
    this.reader = reader;
    dimension = reader.columns();
  }

  static Feed open(SignalSource source) {
    try {
      return new Feed(source.open());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Fills a block from the top and returns the rows filled, which fall short only at the end. */
  Matrix read(Matrix block) {
    int rows;
    if (clock != null && count >= Math.max(LEAST_SIGNALS, 2L * dimension) && clock.isCutShort()) {
      rows = 0;
    } else if (reader == null) {
      rows = (int) Math.min(block.rows(), signals.rows() - count);
      signals.rowRange((int) count, (int) count + rows).copyInto(block.rowRange(0, rows));
    } else {
      try {
        rows = reader.read(block);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    count += rows;
    return block.rowRange(0, rows);
  }

  @Override
  public void close() {
    try {
      if (reader != null) {
        reader.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
