package io.sparrow.learning;

import io.sparrow.io.SignalStream;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.io.IOException;
import java.io.UncheckedIOException;

/** One pass, block by block, over the signals of a matrix or a stream. */
final class Feed implements AutoCloseable {
  /** A pass that is cut short still gives this many signals, so that there is a model. */
  private static final int LEAST_SIGNALS = 4096;

  final int dimension;

  /** The signals given so far. */
  long count;

  /** Unless it is null, this may cut the pass short. */
  Progress clock;

  private Matrix signals;
  private SignalStream reader;

  Feed(Matrix signals) {
    this.signals = signals;
    dimension = signals.columns();
  }

  Feed(SignalStream reader) {
    this.reader = reader;
    dimension = reader.columns();
  }

  static Feed open(StreamSource source) {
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
        rows = fill(reader, block);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    count += rows;
    return block.rowRange(0, rows);
  }

  /** A stream may give fewer rows than there is room for; results must not depend on that. */
  static int fill(SignalStream stream, Matrix block) throws IOException {
    int filled = 0;
    while (filled < block.rows()) {
      int room = block.rows() - filled;
      int rows = stream.read(filled == 0 ? block : block.rowRange(filled, block.rows()));
      if (Require.between("the number of rows that the stream read", rows, 0, room) == 0) {
        break;
      }
      filled += rows;
    }
    return filled;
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
