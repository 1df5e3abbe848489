package io.sparrow.learning.run;

import io.sparrow.io.SignalStream;
import io.sparrow.learning.StreamSource;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.BooleanSupplier;

/** One pass, block by block, over the signals of a matrix or a stream. */
public final class SignalPass implements AutoCloseable {
  /** A pass that is cut short still gives this many signals, so that there is a model. */
  private static final int LEAST_SIGNALS = 4096;

  private final SignalStream stream;
  private BooleanSupplier stop = () -> false;
  private long count;

  public SignalPass(SignalStream stream) {
    this.stream = stream;
  }

  public SignalPass(Matrix signals) {
    this(new Rows(signals));
  }

  public static SignalPass open(StreamSource source) {
    try {
      return new SignalPass(source.open());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Makes the pass end early once this is true. */
  public SignalPass until(BooleanSupplier stopped) {
    stop = stopped;
    return this;
  }

  public int dimension() {
    return stream.columns();
  }

  /** How many signals have been read. */
  public long count() {
    return count;
  }

  /** Fills a block from the top and returns the rows filled: all, unless the signals end. */
  public Matrix read(Matrix block) {
    try {
      int rows = count >= LEAST_SIGNALS && stop.getAsBoolean() ? 0 : fill(stream, block);
      count += rows;
      return block.rowRange(0, rows);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A stream may give fewer rows than there is room for; results must not depend on that. */
  public static int fill(SignalStream stream, Matrix block) throws IOException {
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
      stream.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Rows implements SignalStream {
    private final Matrix signals;
    private int next;

    Rows(Matrix signals) {
      this.signals = signals;
    }

    @Override
    public int columns() {
      return signals.columns();
    }

    @Override
    public int read(Matrix block) {
      int rows = Math.min(block.rows(), signals.rows() - next);
      signals.rowRange(next, next + rows).copyInto(block.rowRange(0, rows));
      next += rows;
      return rows;
    }
  }
}
