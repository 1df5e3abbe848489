package io.sparrow.io;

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
  String columns;
  String idColumn;
  String labelColumn;
  boolean missing;
  char delimiter;
  char decimal;
  Boolean header;
  Boolean indexColumn;
  int width;
  Boolean zeroBased;

  private ReadOptions() {}

  private ReadOptions copy() {
    ReadOptions copy = new ReadOptions();
    copy.columns = columns;
    copy.idColumn = idColumn;
    copy.labelColumn = labelColumn;
    copy.missing = missing;
    copy.delimiter = delimiter;
    copy.decimal = decimal;
    copy.header = header;
    copy.indexColumn = indexColumn;
    copy.width = width;
    copy.zeroBased = zeroBased;
    return copy;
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
