package io.sparrow.io.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads one label for each row of a file, as text. */
public final class Labels {
  private Labels() {}

  /** Reads the label column that the hints name, LIBSVM's labels, or a file of labels alone. */
  public static List<String> read(Path file, Hints hints) throws IOException {
    try (InputFile in = InputFile.open(file)) {
      if (Rows.isBinary(in)) {
        try (Rows rows = Rows.openBinary(file, in)) {
          return hints.labelColumn != null ? of(new PickedRows(rows, hints)) : ofArray(rows);
        }
      }
      Lines lines = new Lines(in);
      if (hints.labelColumn == null && LibsvmRows.recognises(lines)) {
        return of(LibsvmRows.open(file, lines, new Hints()));
      }
      Hints labelsOnly = hints.clone();
      // pandas and R write a single column after an index that has no heading.
      if (hints.labelColumn == null
          && !lines.sample.isEmpty()
          && lines.sample.get(0).matches("(\"\")?[,;\t][^,;\t]+")) {
        labelsOnly.labelColumn = "#2";
        labelsOnly.header = true;
      }
      labelsOnly.columns = labelsOnly.labelColumn;
      return labelsOnly.columns == null
          ? ofLines(lines, hints)
          : of(new TableRows(lines, labelsOnly));
    } catch (OutOfMemoryError e) {
      throw FileErrors.outOfMemory();
    }
  }

  private static List<String> of(Rows rows) throws IOException {
    List<String> labels = new ArrayList<>();
    double[] values = new double[rows.columns];
    while (rows.next(values, 0)) {
      labels.add(rows.label);
    }
    return labels;
  }

  private static List<String> ofArray(Rows rows) throws IOException {
    if (!(rows instanceof ArrayRows dense) || (rows.columns != 1 && rows.count != 1)) {
      throw new IOException(
          "its rows have " + rows.columns + " values, expected one label each; see --label-column");
    }
    return dense.texts();
  }

  private static List<String> ofLines(Lines lines, Hints hints) throws IOException {
    List<String> labels = new ArrayList<>();
    Cells first = null;
    boolean numbersBelow = true;
    boolean table = true;
    for (Cells row; (row = Cells.read(lines, Cells.NO_DELIMITER)) != null; ) {
      row.requireFinished();
      if (row.filled > 0 && !(row.comment && first == null)) {
        numbersBelow &= first == null || Numbers.isNumber(row.get(0));
        first = first == null ? row : first;
        boolean oneQuotedCell = row.firstQuoted && !row.get(0).startsWith("\"");
        table &= !oneQuotedCell && row.text.matches(".*[,;\t].*|\\S*[\\d\"] +[-+\\d\"].*");
        labels.add(row.comment ? row.text : TextCells.label(row, 0));
      }
    }
    if (first == null) {
      throw new IOException("it holds no labels");
    }
    if (table) {
      throw first.ambiguous(" seems to be several cells; pass --label-column, or quote each label");
    }
    String top = labels.get(0);
    boolean unique = labels.size() > 1 && labels.lastIndexOf(top) == 0;
    boolean overNumbers = unique && numbersBelow && !Numbers.isNumber(top);
    boolean heading =
        top.matches(overNumbers ? "(?i)labels?|class|target|[xy]" : "(?i)labels?|class");
    if (hints.header == null && overNumbers && !heading) {
      throw first.ambiguous(" may be a heading or a label; pass --header yes or --header no");
    }
    boolean header = hints.header == null ? unique && heading : hints.header;
    return labels.subList(header ? 1 : 0, labels.size());
  }
}
