package io.sparrow.io.rows;

import java.io.IOException;

/** Takes the rows of a file in one format. */
public interface RowSink {
  /** Writes a row, whose id is null if the file has none. */
  void write(String id, double[] values, int offset) throws IOException;

  /** Writes whatever had to wait for the last row. */
  default void finish(long rows) throws IOException {}
}
