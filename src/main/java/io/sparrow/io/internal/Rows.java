package io.sparrow.io.internal;

import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.internal.Require;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The rows of a matrix file of any format, one after another. */
public abstract class Rows implements Closeable {
  static final int MAX_COLUMNS = 1 << 24;
  private static final int BLOCK_VALUES = 1 << 15;

  /** The number of values in a row. */
  public int columns;

  /** The number of rows, or -1 if only reading them tells. */
  public long count = -1;

  /** Whether rows come with a label. */
  public boolean labelled;

  /** The heading of the id column, or null if there is none. */
  public String idName;

  /** The id of the last row read, or null. */
  public String id;

  /** The label of the last row read, or null. */
  public String label;

  /** What closing releases. */
  Closeable resource;

  /** Reads a row, or returns false at the end. */
  public abstract boolean next(double[] values, int offset) throws IOException;

  /** Opens a file, whose content tells its format. */
  public static Rows open(Path file, Hints hints) throws IOException {
    InputFile in = InputFile.open(file);
    try {
      return open(file, in, hints);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  static Rows open(Path file, InputFile in, Hints hints) throws IOException {
    Rows rows;
    try {
      if (isBinary(in)) {
        rows = openBinary(file, in);
      } else {
        Lines lines = new Lines(in);
        boolean libsvm = hints.delimiter == 0 && LibsvmRows.recognises(lines);
        rows = libsvm ? LibsvmRows.open(file, lines, hints) : new TableRows(lines, hints);
        rows.resource = in;
      }
    } catch (OutOfMemoryError e) {
      throw FileErrors.outOfMemory();
    }
    try {
      return hints.picksColumns() && !(rows instanceof TableRows)
          ? new PickedRows(rows, hints)
          : rows;
    } catch (IOException e) {
      rows.close();
      throw e;
    }
  }

  static boolean isBinary(InputFile in) throws IOException {
    return in.startsWith(ArrayInput.NPY_MAGIC)
        || in.startsWith(InputFile.ZIP_MAGIC)
        || in.startsWith("\0\0");
  }

  static Rows openBinary(Path file, InputFile in) throws IOException {
    if (in.startsWith(InputFile.ZIP_MAGIC)) {
      return Npz.rows(file, in);
    }
    boolean npy = in.startsWith(ArrayInput.NPY_MAGIC);
    return new ArrayRows(file, in, npy ? ArrayInput.npy(in) : ArrayInput.idx(in));
  }

  static int checkWidth(double columns) throws IOException {
    if (columns > MAX_COLUMNS) {
      throw new IOException(
          "it claims rows of " + (long) columns + " values, over the limit of " + MAX_COLUMNS);
    }
    return (int) columns;
  }

  /** Reads all the rows, in place of calls to {@link #next}. */
  public Matrix readAll() throws IOException {
    long rows = 0;
    List<double[]> blocks = new ArrayList<>();
    try {
      int blockRows = count > 0 ? checkLength(count) : Math.max(1, BLOCK_VALUES / (columns + 1));
      double[] row = new double[columns];
      for (; next(row, 0); rows++) {
        if (rows % blockRows == 0) {
          checkLength(rows + blockRows);
          blocks.add(new double[blockRows * columns]);
        }
        int start = (int) (rows % blockRows) * columns;
        System.arraycopy(row, 0, blocks.get(blocks.size() - 1), start, columns);
      }
      return Matrix.wrap(
          rows == blockRows ? blocks.get(0) : join(blocks, (int) rows * columns),
          (int) rows,
          columns);
    } catch (OutOfMemoryError e) {
      blocks.clear();
      throw FileErrors.tooLarge((count > 0 ? count : 2 * (rows + 1)) * columns * Double.BYTES);
    }
  }

  private int checkLength(long rows) throws IOException {
    if (rows * Math.max(1.0, columns) > Require.MAX_ARRAY_LENGTH) {
      throw new IOException(
          "its "
              + rows
              + " x "
              + columns
              + " values are over the limit of "
              + Require.MAX_ARRAY_LENGTH);
    }
    return (int) rows;
  }

  private static double[] join(List<double[]> blocks, int length) {
    double[] values = new double[length];
    int done = 0;
    for (double[] block : blocks) {
      System.arraycopy(block, 0, values, done, Math.min(block.length, length - done));
      done += block.length;
    }
    return values;
  }

  @Override
  public void close() throws IOException {
    resource.close();
  }
}
