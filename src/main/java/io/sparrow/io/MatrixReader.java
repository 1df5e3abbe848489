package io.sparrow.io;

import io.sparrow.io.internal.FileErrors;
import io.sparrow.io.internal.Rows;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.internal.Require;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a matrix file of any length block by block, in any format of {@link MatrixFiles}. A fault
 * in the file, a wrong checksum included, may show as late as the call that reaches its end.
 *
 * <p>A reader holds buffers of a few megabytes at most, except for a compressed array in Fortran
 * order, which it holds whole. Text makes garbage as it is parsed. One thread uses it at a time.
 */
public final class MatrixReader implements Closeable {
  private final Path file;
  private final Rows rows;
  private final List<String> ids = new ArrayList<>();
  private final List<String> labels = new ArrayList<>();

  private MatrixReader(Path file, Rows rows) {
    this.file = file;
    this.rows = rows;
  }

  /** Opens a file with the default options. */
  public static MatrixReader open(Path file) throws IOException {
    return open(file, ReadOptions.defaults());
  }

  /** Opens a file. */
  public static MatrixReader open(Path file, ReadOptions options) throws IOException {
    try {
      return new MatrixReader(file, Rows.open(file, options.hints));
    } catch (IOException e) {
      throw FileErrors.naming(file, e);
    }
  }

  /** The number of values in a row. */
  public int columns() {
    return rows.columns;
  }

  /** The number of rows in the whole file, or -1 if only reading them all tells. */
  public long rows() {
    return rows.count;
  }

  /** Whether rows come with labels: the file is LIBSVM, or the options name a label column. */
  public boolean hasLabels() {
    return rows.labelled;
  }

  /**
   * The heading of the id column, "id" if it has none, or null if the options name no such column.
   */
  public String idName() {
    return rows.idName;
  }

  /**
   * Fills a block of {@link #columns()} columns from the top, and returns the number of rows read:
   * fewer than the block has only at the end of the file, and 0 after it.
   */
  public int read(Matrix block) throws IOException {
    Require.equal("the number of columns of block", block.columns(), rows.columns);
    Require.atLeast("the number of rows of block", block.rows(), 1);
    ids.clear();
    labels.clear();
    try {
      while (ids.size() < block.rows() && rows.next(block.array(), block.rowStart(ids.size()))) {
        ids.add(rows.id);
        labels.add(rows.label);
      }
    } catch (IOException e) {
      throw FileErrors.naming(file, e);
    }
    return ids.size();
  }

  /** The id of a row of the last block read, or null without an id column. */
  public String id(int row) {
    return ids.get(row);
  }

  /** The label of a row of the last block read, or null unless {@link #hasLabels()}. */
  public String label(int row) {
    return labels.get(row);
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
