package io.sparrow.io;

import io.sparrow.io.array.ArrayInput;
import io.sparrow.io.file.FileErrors;
import io.sparrow.io.file.InputFile;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Reads a matrix file of any length block by block, in any format of {@link MatrixFiles}. A fault
 * in the file, a wrong checksum included, may show as late as the call that reaches its end.
 *
 * <p>A reader holds buffers of a few megabytes at most, except for a compressed array in Fortran
 * order, which it holds whole. Text makes garbage as it is parsed. One thread uses it at a time.
 */
public abstract sealed class MatrixReader implements SignalStream
    permits ArrayReader, NpzReader, LibsvmReader, TableReader {
  private static final int MAX_COLUMNS = 1 << 24;
  private static final int BLOCK_VALUES = 1 << 15;

  final List<Closeable> resources = new ArrayList<>();

  /** The number of values that {@link #next} gives. */
  int width;

  long count = -1;
  boolean labelled;

  /** The id and the label of the last row, or null. */
  String id;

  String label;

  /** Null if the options pick no columns of a file that holds only numbers. */
  Selection selection;

  private final List<String> ids = new ArrayList<>();
  private final List<String> labels = new ArrayList<>();
  private Path file;

  /** A row of a file that holds only numbers, before the selection picks from it. */
  private double[] whole;

  MatrixReader() {}

  /** Reads a row, or returns false at the end. */
  abstract boolean next(double[] values, int offset) throws IOException;

  /** Opens a file with the default options. */
  public static MatrixReader open(Path file) throws IOException {
    return open(file, ReadOptions.defaults());
  }

  /** Opens a file. */
  public static MatrixReader open(Path file, ReadOptions options) throws IOException {
    try {
      InputFile in = InputFile.open(file);
      try {
        return open(file, in, options);
      } catch (IOException | OutOfMemoryError e) {
        in.close();
        throw e instanceof IOException failure ? failure : FileErrors.outOfMemory();
      }
    } catch (IOException e) {
      throw FileErrors.naming(file, e);
    }
  }

  static MatrixReader open(Path file, InputFile in, ReadOptions options) throws IOException {
    MatrixReader reader;
    if (in.startsWith(InputFile.ZIP_MAGIC)) {
      reader = NpzReader.open(file, in);
    } else if (in.isBinary()) {
      reader = new ArrayReader(file, in);
    } else {
      Lines lines = new Lines(in);
      boolean libsvm = options.delimiter == 0 && LibsvmReader.recognises(lines);
      reader = libsvm ? LibsvmReader.open(file, lines, options) : new TableReader(lines, options);
    }
    reader.file = file;
    reader.resources.add(in);
    try {
      reader.pickNumbers(options);
      return reader;
    } catch (IOException e) {
      reader.close();
      throw e;
    }
  }

  /** A table picks its own cells, since the others need not be numbers. */
  private void pickNumbers(ReadOptions options) throws IOException {
    BitSet leftOut = new BitSet();
    leftOut.set(0, Boolean.TRUE.equals(options.indexColumn));
    boolean picks =
        options.columns != null || options.idColumn != null || options.labelColumn != null;
    if (selection == null && (picks || leftOut.get(0))) {
      selection = new Selection(options, null, width);
      selection.pickValues(leftOut);
      whole = new double[width];
    }
  }

  void setWidth(double claimed) throws IOException {
    if (claimed > MAX_COLUMNS) {
      throw new IOException(
          "it claims rows of " + (long) claimed + " values, over the limit of " + MAX_COLUMNS);
    }
    width = (int) claimed;
  }

  /** The number of values in a row. */
  @Override
  public int columns() {
    return selection == null ? width : selection.values.length;
  }

  /** The heading of each value, or an empty list if the file has no header. */
  public List<String> headings() {
    return selection == null ? List.of() : List.copyOf(selection.headings);
  }

  /** The number of rows in the whole file, or -1 if only reading them all tells. */
  public long rows() {
    return count;
  }

  /** Whether rows come with labels: the file is LIBSVM, or the options name a label column. */
  public boolean hasLabels() {
    return labelled || (selection != null && selection.label >= 0);
  }

  /**
   * The heading of the id column, "id" if it has none, or null if the options name no such column.
   */
  public String idName() {
    return selection == null ? null : selection.idName;
  }

  /**
   * Fills a block of {@link #columns()} columns from the top, and returns the number of rows read:
   * fewer than the block has only at the end of the file, and 0 after it.
   */
  @Override
  public int read(Matrix block) throws IOException {
    Require.equal("the number of columns of block", block.columns(), columns());
    Require.atLeast("the number of rows of block", block.rows(), 1);
    ids.clear();
    labels.clear();
    try {
      while (ids.size() < block.rows() && nextPicked(block.array(), block.rowStart(ids.size()))) {
        ids.add(id);
        labels.add(label);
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

  final boolean nextPicked(double[] values, int offset) throws IOException {
    if (whole == null) {
      return next(values, offset);
    }
    if (!next(whole, 0)) {
      return false;
    }
    for (int column : selection.values) {
      values[offset++] = whole[column];
    }
    if (selection.id >= 0) {
      double value = whole[selection.id];
      id = value % 1 == 0 ? ArrayInput.wholeText(value) : Double.toString(value);
    }
    label = selection.label < 0 ? label : ArrayInput.wholeText(whole[selection.label]);
    return true;
  }

  /** Reads all the rows, in place of calls to {@link #read}. */
  Matrix readAll() throws IOException {
    int columns = columns();
    long rows = 0;
    List<double[]> blocks = new ArrayList<>();
    try {
      int blockRows = count > 0 ? checkLength(count) : Math.max(1, BLOCK_VALUES / (columns + 1));
      double[] row = new double[columns];
      for (; nextPicked(row, 0); rows++) {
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
    int columns = columns();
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
    for (Closeable resource : resources) {
      resource.close();
    }
  }
}
