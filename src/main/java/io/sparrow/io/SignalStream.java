package io.sparrow.io;

import io.sparrow.linalg.Matrix;
import java.io.Closeable;
import java.io.IOException;

/**
 * Signals that arrive block by block: from a file through {@link MatrixReader}, or from a queue or
 * a database cursor through a class of your own. One thread reads a stream at a time.
 */
public interface SignalStream extends Closeable {
  /** The number of values in a signal. */
  int columns();

  /**
   * Fills a block of {@link #columns()} columns from the top, one signal per row, and returns the
   * number of rows filled. It waits for at least one, and returns 0 only at the end.
   */
  int read(Matrix block) throws IOException;

  /** Does nothing, unless the stream holds a resource. */
  @Override
  default void close() throws IOException {}
}
