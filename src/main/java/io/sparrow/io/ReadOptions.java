package io.sparrow.io;

import io.sparrow.io.rows.ReadSettings;
import io.sparrow.linalg.check.Require;
import java.util.Objects;

/**
 * Which columns of a file to read, and how to read a table that could mean two things. A {@link
 * ReadOptionException} names the options that a file needs.
 *
 * <p>A column is given by its heading or by its number, counting every column of the file from 1.
 * Where headings are numbers too, {@code #2} is the second column and {@code =2} the one headed 2.
 *
 * <p>Options are immutable and may be shared between threads. Each method allocates a changed copy.
 */
public final class ReadOptions {
  private static final ReadOptions DEFAULTS = new ReadOptions();

  // Null or 0 leaves a matter to the reader. Only a fresh copy is ever changed.
  private String columns;
  private String idColumn;
  private String labelColumn;
  private String timeColumn;
  private boolean recognisesTime;
  private boolean missing;
  private char delimiter;
  private char decimal;
  private Boolean header;
  private Boolean indexColumn;
  private int width;
  private Boolean zeroBased;
  private String tensor;

  private ReadOptions() {}

  private ReadOptions copy() {
    ReadOptions copy = new ReadOptions();
    copy.columns = columns;
    copy.idColumn = idColumn;
    copy.labelColumn = labelColumn;
    copy.timeColumn = timeColumn;
    copy.recognisesTime = recognisesTime;
    copy.missing = missing;
    copy.delimiter = delimiter;
    copy.decimal = decimal;
    copy.header = header;
    copy.indexColumn = indexColumn;
    copy.width = width;
    copy.zeroBased = zeroBased;
    copy.tensor = tensor;
    return copy;
  }

  ReadSettings settings() {
    return new ReadSettings(
        columns,
        idColumn,
        labelColumn,
        timeColumn,
        recognisesTime,
        missing,
        delimiter,
        decimal,
        header,
        indexColumn,
        width,
        zeroBased,
        tensor);
  }

  /** Reads every column, works out the layout, and refuses missing cells. */
  public static ReadOptions defaults() {
    return DEFAULTS;
  }

  /** Picks the columns of values, in order: {@code "speed,load"}, {@code "2-5,9"}, {@code "3-"}. */
  public ReadOptions withColumns(String columns) {
    ReadOptions changed = copy();
    changed.columns = Objects.requireNonNull(columns);
    return changed;
  }

  /** Delivers a column as text through {@link MatrixReader#id}, apart from the values. */
  public ReadOptions withIdColumn(String column) {
    ReadOptions changed = copy();
    changed.idColumn = Objects.requireNonNull(column);
    return changed;
  }

  /** Delivers a column as text through {@link MatrixReader#label}, apart from the values. */
  public ReadOptions withLabelColumn(String column) {
    ReadOptions changed = copy();
    changed.labelColumn = Objects.requireNonNull(column);
    return changed;
  }

  /**
   * Leaves the time out of the values. It gives the ids, unless another column is named for that.
   */
  public ReadOptions withTimeColumn(String column) {
    ReadOptions changed = copy();
    changed.timeColumn = Objects.requireNonNull(column);
    return changed;
  }

  /**
   * Whether to look for a time column, unless the time or the values are named: one that has a
   * heading such as {@code time}, {@code t} or {@code date}, or holds dates or times of day, or,
   * where there are no headings, a first column that rises in even steps.
   */
  public ReadOptions withTimeRecognised(boolean recognised) {
    ReadOptions changed = copy();
    changed.recognisesTime = recognised;
    return changed;
  }

  /** Picks one of the tensors of a .safetensors file, or one of the arrays of an .npz file. */
  public ReadOptions withTensor(String name) {
    ReadOptions changed = copy();
    changed.tensor = Objects.requireNonNull(name);
    return changed;
  }

  /** Whether a cell that is empty, NaN, NA or null is read as NaN, in place of being an error. */
  public ReadOptions withMissing(boolean allowed) {
    ReadOptions changed = copy();
    changed.missing = allowed;
    return changed;
  }

  /** Sets what separates cells. A space stands for any run of spaces and tabs. */
  public ReadOptions withDelimiter(char delimiter) {
    if (",;|: \t".indexOf(delimiter) < 0) {
      throw Require.failure("delimiter", "'" + delimiter + "'", "one of , ; | : space and tab");
    }
    ReadOptions changed = copy();
    changed.delimiter = delimiter;
    return changed;
  }

  /** Sets the decimal mark, a point or a comma. The other one may then group thousands. */
  public ReadOptions withDecimal(char mark) {
    if (mark != '.' && mark != ',') {
      throw Require.failure("decimal", "'" + mark + "'", "a point or a comma");
    }
    ReadOptions changed = copy();
    changed.decimal = mark;
    return changed;
  }

  /** Says whether the table's first row holds headings. */
  public ReadOptions withHeader(boolean present) {
    ReadOptions changed = copy();
    changed.header = present;
    return changed;
  }

  /** Says whether the first column only numbers or names the rows, and so is left out. */
  public ReadOptions withIndexColumn(boolean present) {
    ReadOptions changed = copy();
    changed.indexColumn = present;
    return changed;
  }

  /** Sets the number of features of a LIBSVM file, which may never mention the last ones. */
  public ReadOptions withWidth(int features) {
    ReadOptions changed = copy();
    changed.width = Require.atLeast("width", features, 1);
    return changed;
  }

  /** Says whether a LIBSVM file numbers its features from 0, as scikit-learn does, or from 1. */
  public ReadOptions withZeroBased(boolean zeroBased) {
    ReadOptions changed = copy();
    changed.zeroBased = zeroBased;
    return changed;
  }
}
