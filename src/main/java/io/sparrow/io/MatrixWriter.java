package io.sparrow.io;

import io.sparrow.io.internal.OutputFile;
import io.sparrow.io.internal.RowSink;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.internal.Require;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes a matrix of any length block by block. The extension picks the format: .npy, .npz (SciPy's
 * sparse CSR layout), .csv, .tsv, .txt, .idx or .svm, with .gz after any of them. The file appears
 * on {@link #commit}; closing without it, or after a failure, leaves an existing file whole.
 *
 * <p>A writer holds a few small buffers, and makes garbage only for text. One thread uses it at a
 * time.
 */
public final class MatrixWriter implements Closeable {
  private final OutputFile output;
  private final RowSink sink;
  private final int columns;
  private final boolean hasIds;

  private MatrixWriter(Path file, int columns, boolean float32, List<String> headings)
      throws IOException {
    this.columns = Require.atLeast("columns", columns, 1);
    hasIds = headings != null;
    output = OutputFile.create(file);
    try {
      sink = RowSink.of(file, output, columns, float32, headings);
    } catch (IOException e) {
      throw output.abandon(e);
    }
  }

  /** Starts a file whose rows have this many values. */
  public static MatrixWriter create(Path file, int columns) throws IOException {
    return new MatrixWriter(file, columns, false, null);
  }

  /** Starts a file whose values are rounded to single precision. */
  public static MatrixWriter createFloat32(Path file, int columns) throws IOException {
    return new MatrixWriter(file, columns, true, null);
  }

  /** Starts a .csv, .tsv or .txt file with a header, in which each row starts with an id. */
  public static MatrixWriter createWithIds(Path file, String idName, List<String> columnNames)
      throws IOException {
    return new MatrixWriter(file, columnNames.size(), false, headings(idName, columnNames));
  }

  /** Like {@link #createWithIds}, with values rounded to single precision. */
  public static MatrixWriter createFloat32WithIds(
      Path file, String idName, List<String> columnNames) throws IOException {
    return new MatrixWriter(file, columnNames.size(), true, headings(idName, columnNames));
  }

  private static List<String> headings(String idName, List<String> columnNames) {
    List<String> headings = new ArrayList<>(columnNames);
    headings.add(0, idName);
    return List.copyOf(headings);
  }

  /** Adds the rows of a block to a file without ids. */
  public void append(Matrix block) throws IOException {
    append(List.of(), block);
  }

  /** Adds the rows of a block, with an id for each if the file has ids, and else with none. */
  public void append(List<String> ids, Matrix block) throws IOException {
    Require.equal("the number of columns of block", block.columns(), columns);
    Require.equal("the number of ids", ids.size(), hasIds ? block.rows() : 0);
    output.requireOpen();
    try {
      for (int row = 0; row < block.rows(); row++) {
        sink.append(hasIds ? ids.get(row) : null, block.array(), block.rowStart(row));
      }
    } catch (IOException e) {
      throw output.abandon(e);
    }
  }

  /** Completes the file and moves it into place. */
  public void commit() throws IOException {
    output.requireOpen();
    try {
      sink.finish();
      output.commit();
    } catch (IOException e) {
      throw output.abandon(e);
    }
  }

  @Override
  public void close() throws IOException {
    output.close();
  }
}
