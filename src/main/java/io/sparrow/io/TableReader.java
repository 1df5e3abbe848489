package io.sparrow.io;

import io.sparrow.io.ReadOptionException.Option;
import io.sparrow.io.file.Advice;
import java.io.IOException;
import java.util.BitSet;

/** The rows of CSV and its relatives. */
final class TableReader extends MatrixReader {
  private final Lines lines;
  private final TableLayout layout;
  private final int[] picked;
  private final boolean missing;

  /** Whether a row of empty cells is a signal with every value missing, and not a spacer. */
  private final boolean emptyRowsCount;

  /** The decimal mark, or 0 until a number shows it. */
  private char mark;

  TableReader(Lines lines, ReadOptions options) throws IOException {
    this.lines = lines;
    layout = new TableLayout(lines, options);
    selection = new Selection(options, layout.header, layout.width);
    BitSet leftOut = (BitSet) layout.blank.clone();
    int index = layout.indexColumn(selection);
    for (int column = 0; column < layout.width; column++) {
      // pandas gives this heading to an index that it has read back as data.
      boolean oldIndex =
          layout.header != null && layout.header.get(column).startsWith("Unnamed: 0");
      if (column == index || (oldIndex && !Boolean.FALSE.equals(options.indexColumn))) {
        leftOut.set(column);
      }
    }
    selection.pickValues(leftOut);
    picked = selection.values;
    missing = options.missing;
    emptyRowsCount = missing && index < 0 && selection.id < 0 && selection.label < 0;
    mark = options.decimal;
    for (Cells row : layout.body) {
      for (int i = 0; i < picked.length && mark == 0; i++) {
        mark = Spelling.markOf(row.get(picked[i]));
      }
    }
    while (lines.number < layout.linesAbove) {
      Cells.read(lines, layout.delimiter);
    }
  }

  @Override
  boolean next(double[] values, int offset) throws IOException {
    Cells row = nextRow();
    if (row == null) {
      return false;
    }
    if (row.size() < layout.width || row.used() > layout.width) {
      throw new IOException(row.cite() + " has " + row.size() + " cells, expected " + layout.width);
    }
    BitSet blank = layout.blank;
    for (int column = blank.nextSetBit(0); column >= 0; column = blank.nextSetBit(column + 1)) {
      if (!row.get(column).isEmpty()) {
        throw row.failure(column, " is in a column that is empty above it");
      }
    }
    for (int i = 0; i < picked.length; i++) {
      values[offset + i] = value(row, picked[i]);
    }
    id = selection.id < 0 ? null : Spelling.id(row, selection.id);
    label = selection.label < 0 ? null : Spelling.label(row, selection.label);
    return true;
  }

  private Cells nextRow() throws IOException {
    Cells gap = null;
    for (Cells row; (row = Cells.read(lines, layout.delimiter)) != null; ) {
      row.requireFinished();
      boolean fits = row.size() >= layout.width;
      if (row.comment && fits && (selection.id == 0 || selection.label == 0)) {
        throw new IOException(
            row.cite() + " may be a comment or a row; remove it, or quote its first cell");
      }
      if (row.text.isEmpty() && layout.width == 1 && emptyRowsCount) {
        gap = row;
      } else if (!row.comment && (row.filled > 0 || (emptyRowsCount && fits))) {
        if (gap != null) {
          throw gap.failure("an empty line may be a missing value; write NA there, or remove it");
        }
        return row;
      }
    }
    return null;
  }

  private double value(Cells row, int column) throws IOException {
    String cell = row.get(column);
    if (mark == 0
        && (cell.indexOf('.') >= 0 || cell.indexOf(',') >= 0)
        && Spelling.isNumber(cell)) {
      mark = Spelling.markOf(cell);
      // Outside the countries that write semicolons, 1.234 is a fraction.
      if (mark == 0 && (layout.delimiter == ';' || cell.indexOf(',') >= 0)) {
        throw Advice.either(
            row.cite(column) + " may be a fraction or grouped thousands", "decimal", '.', ',');
      }
      mark = mark == 0 ? '.' : mark;
    }
    double value = Spelling.parse(cell, mark == 0 ? '.' : mark);
    if (!Double.isNaN(value) || (missing && Spelling.isMissing(cell))) {
      return value;
    }
    if (Spelling.isMissing(cell)) {
      throw new ReadOptionException(
          row.cite(column) + " is a missing value; fill it in, or pass ", new Option("missing"));
    }
    if (Spelling.isNumber(cell)) {
      throw new ReadOptionException(
          row.cite(column) + " is not a number with the decimal mark '" + mark + "'; see ",
          new Option("decimal"));
    }
    IOException forText =
        new ReadOptionException(
            "for a column of text pass ",
            Advice.ID_COLUMN,
            ", ",
            Advice.LABEL_COLUMN,
            " or ",
            Advice.COLUMNS);
    String fault = row.cite(column) + " is not a number; ";
    boolean top = layout.header == null && row.line == layout.body.get(0).line;
    throw top
        ? new ReadOptionException(
            fault + "for headings pass ", new Option("header", true), ", and ", forText)
        : new ReadOptionException(fault, forText);
  }
}
