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
    return new ArrayRows(
        file, in, in.startsWith(ArrayInput.NPY_MAGIC) ? ArrayInput.npy(in) : ArrayInput.idx(in));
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
    int blockRows = Math.max(1, BLOCK_VALUES / Math.max(1, columns));
    List<double[]> blocks = new ArrayList<>();
    try {
      for (boolean more = true; more; ) {
        double[] block = new double[blockRows * columns];
        blocks.add(block);
        for (int i = 0; i < blockRows && more; i++) {
          more = next(block, i * columns);
          rows += more ? 1 : 0;
        }
        if (Math.max(rows, count) * Math.max(1.0, columns) > Require.MAX_ARRAY_LENGTH) {
          throw new IOException("it is over the limit of " + Require.MAX_ARRAY_LENGTH + " values");
        }
      }
      double[] values = new double[(int) rows * columns];
      int done = 0;
      for (double[] block : blocks) {
        int length = Math.min(block.length, values.length - done);
        System.arraycopy(block, 0, values, done, length);
        done += length;
      }
      return Matrix.wrap(values, (int) rows, columns);
    } catch (OutOfMemoryError e) {
      blocks.clear();
      throw FileErrors.tooLarge(2 * Math.max(rows + 1, count) * columns * Double.BYTES);
    }
  }

  @Override
  public void close() throws IOException {
    resource.close();
  }
}
