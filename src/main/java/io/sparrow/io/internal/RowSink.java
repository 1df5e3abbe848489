package io.sparrow.io.internal;

import java.io.IOException;

/** Writes the rows of a matrix as .npy or IDX, whose header is completed last. */
public final class RowSink {
  private final OutputFile file;
  private final ArrayOutput array;
  private final int columns;
  private long rows;

  public RowSink(OutputFile file, int columns) throws IOException {
    this.file = file;
    this.columns = columns;
    array = new ArrayOutput(file.out);
    file.out.write(ArrayOutput.header("f8", rows, columns));
  }

  public void append(double[] values, int offset) throws IOException {
    array.reals(values, offset, columns, false);
    rows++;
  }

  public void finish() throws IOException {
    file.rewriteStart(ArrayOutput.header("f8", rows, columns));
  }
}
