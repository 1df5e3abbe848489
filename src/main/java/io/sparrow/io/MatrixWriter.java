package io.sparrow.io;

import io.sparrow.io.internal.FileErrors;
import io.sparrow.io.internal.OutputFile;
import io.sparrow.io.internal.RowSink;
import io.sparrow.linalg.Matrix;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** Writes a matrix file block by block. One thread uses it at a time. */
public final class MatrixWriter implements Closeable {
  private final OutputFile output;
  private final RowSink sink;

  private MatrixWriter(Path file, int columns) throws IOException {
    try {
      output = new OutputFile(file);
      sink = new RowSink(output, columns);
    } catch (IOException e) {
      throw FileErrors.naming(file, e);
    }
  }

  /** Starts a file of rows of this many values. */
  public static MatrixWriter create(Path file, int columns) throws IOException {
    return new MatrixWriter(file, columns);
  }

  /** Adds the rows of a block. */
  public void append(Matrix block) throws IOException {
    for (int row = 0; row < block.rows(); row++) {
      sink.append(block.array(), block.rowStart(row));
    }
  }

  /** Completes the file and moves it into place. */
  public void commit() throws IOException {
    sink.finish();
    output.commit();
  }

  @Override
  public void close() throws IOException {
    output.close();
  }
}
