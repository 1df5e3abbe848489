package io.sparrow.learning.run;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.Preparation;
import io.sparrow.io.SignalStream;
import io.sparrow.learning.StreamSource;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.function.BooleanSupplier;

/** The signals of a source, checked and prepared, batch after batch and pass after pass. */
public final class Batches implements Closeable {
  /** The batch last read. Zeros fill up a short one. */
  public final Matrix signals;

  private final StreamSource source;
  private final Preparation preparation;

  /** Null between two passes. */
  private SignalStream stream;

  private int passes;
  private long count;
  private double longest;

  /** Opens the first pass. */
  public Batches(StreamSource source, int size, Preparation preparation) throws IOException {
    this.source = source;
    this.preparation = preparation;
    stream = source.open();
    try {
      signals = Matrix.zeros(size, Require.atLeast("the length of a signal", stream.columns(), 1));
    } catch (RuntimeException | OutOfMemoryError e) {
      close();
      throw e;
    }
  }

  /** Reads a batch and returns its rows: 0 at the end of a pass, after which the next begins. */
  public int next() throws IOException {
    if (stream == null) {
      stream = source.open();
      Require.equal("the length of a signal", stream.columns(), signals.columns());
    }
    int rows = SignalPass.fill(stream, signals);
    if (rows == 0) {
      endPass();
    } else {
      prepare(rows == signals.rows() ? signals : signals.rowRange(0, rows));
      Arrays.fill(signals.array(), rows * signals.columns(), signals.array().length, 0);
    }
    return rows;
  }

  private void prepare(Matrix batch) {
    for (int row = 0; row < batch.rows(); row++) {
      Require.finite("the signal", count++, batch.array(), batch.rowStart(row), batch.columns());
    }
    preparation.applyInto(batch, batch);
    for (int row = 0; row < batch.rows(); row++) {
      longest = Math.max(longest, ops().norm(batch.array(), batch.rowStart(row), batch.columns()));
    }
  }

  /** The largest norm of a signal so far. */
  public double longest() {
    return longest;
  }

  private void endPass() throws IOException {
    if (count == 0 && passes > 0) {
      throw new IllegalArgumentException(
          "the source gave no signals the second time, expected the same again;"
              + " to read it once, take one iteration and a random or given start");
    }
    Require.atLeast("the number of signals", (int) Math.min(count, 1), 1);
    passes++;
    rewind();
  }

  private void rewind() throws IOException {
    count = 0;
    close();
  }

  /** Draws up to so many signals evenly, in a pass of its own that may be stopped early. */
  public Matrix sample(int size, Random random, BooleanSupplier stop) throws IOException {
    int length = signals.columns();
    Matrix sample = Matrix.zeros(size, length);
    long seen = 0;
    for (int rows; (seen == 0 || !stop.getAsBoolean()) && (rows = next()) > 0; ) {
      for (int row = 0; row < rows; row++, seen++) {
        long place = seen < size ? seen : random.nextLong(seen + 1);
        if (place < size) {
          System.arraycopy(
              signals.array(), row * length, sample.array(), (int) place * length, length);
        }
      }
    }
    rewind();
    return sample.rowRange(0, (int) Math.min(seen, size));
  }

  @Override
  public void close() throws IOException {
    SignalStream open = stream;
    stream = null;
    if (open != null) {
      open.close();
    }
  }
}
