package io.sparrow.io;

import io.sparrow.io.file.Advice;
import io.sparrow.io.file.FileErrors;
import io.sparrow.io.file.InputFile;
import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads and writes whole matrices, one signal per row: .npy, .npz (one array, or SciPy's CSR
 * layout), CSV and its relatives, IDX and LIBSVM, gzipped or not. A file's content tells its format
 * when it is read, and its extension when it is written. Every failure is an {@link IOException}
 * whose one line names the file and the cause.
 *
 * <p>Reading allocates the result and, for text, as much again for a moment; {@link MatrixReader}
 * streams instead. Any number of threads may call these methods.
 */
public final class MatrixFiles {
  private MatrixFiles() {}

  /** Reads a matrix with the default options. */
  public static Matrix read(Path file) throws IOException {
    return read(file, ReadOptions.defaults());
  }

  /** Reads a matrix, without its ids and labels. */
  public static Matrix read(Path file, ReadOptions options) throws IOException {
    MatrixReader reader = MatrixReader.open(file, options);
    try (reader) {
      return reader.readAll();
    } catch (IOException e) {
      throw FileErrors.naming(file, e);
    }
  }

  /** Reads labels with the default options. */
  public static List<String> readLabels(Path file) throws IOException {
    return readLabels(file, ReadOptions.defaults());
  }

  /**
   * Reads one label for each row, as text: from the label column that the options name, from
   * LIBSVM, or from an array or a text file of labels alone. A whole number is spelled as an
   * integer.
   */
  public static List<String> readLabels(Path file, ReadOptions options) throws IOException {
    try (InputFile in = InputFile.open(file)) {
      if (in.isBinary()) {
        ReadOptions picking = options.labelColumn == null ? ReadOptions.defaults() : options;
        try (MatrixReader rows = MatrixReader.open(file, in, picking)) {
          return rows.hasLabels() ? labelsOfRows(rows) : labelsOfArray(rows);
        }
      }
      Lines lines = new Lines(in);
      if (options.labelColumn == null) {
        if (LibsvmReader.recognises(lines)) {
          return labelsOfRows(LibsvmReader.open(file, lines, ReadOptions.defaults()));
        }
        // pandas and R write a single column after an index that has no heading.
        if (lines.sample.isEmpty() || !lines.sample.get(0).matches("(\"\")?[,;\t][^,;\t]+")) {
          return labelsOfLines(lines, options);
        }
        options = options.withLabelColumn("#2").withHeader(true);
      }
      return labelsOfRows(new TableReader(lines, options.withColumns(options.labelColumn)));
    } catch (IOException e) {
      throw FileErrors.naming(file, e);
    } catch (OutOfMemoryError e) {
      throw FileErrors.naming(file, FileErrors.outOfMemory());
    }
  }

  /** Writes a matrix as {@link MatrixWriter} does. A failure leaves an existing file whole. */
  public static void write(Path file, Matrix matrix) throws IOException {
    try (MatrixWriter writer = MatrixWriter.create(file, matrix.columns())) {
      writer.append(matrix);
      writer.commit();
    }
  }

  private static List<String> labelsOfRows(MatrixReader rows) throws IOException {
    List<String> labels = new ArrayList<>();
    double[] values = new double[rows.columns()];
    while (rows.nextPicked(values, 0)) {
      labels.add(rows.label);
    }
    return labels;
  }

  private static List<String> labelsOfArray(MatrixReader rows) throws IOException {
    if (!(rows instanceof ArrayReader dense) || (rows.width != 1 && rows.count != 1)) {
      throw new ReadOptionException(
          "its rows have " + rows.width + " values, expected one label each; see ",
          Advice.LABEL_COLUMN);
    }
    return dense.array.readTexts();
  }

  private static List<String> labelsOfLines(Lines lines, ReadOptions options) throws IOException {
    List<String> labels = new ArrayList<>();
    Cells first = null;
    boolean numbersBelow = true;
    boolean table = true;
    for (Cells row; (row = Cells.read(lines, Cells.NO_DELIMITER)) != null; ) {
      row.requireFinished();
      if (row.filled > 0 && !(row.comment && first == null)) {
        numbersBelow &= first == null || Spelling.isNumber(row.get(0));
        first = first == null ? row : first;
        boolean oneQuotedCell = row.firstQuoted && !row.get(0).startsWith("\"");
        table &= !oneQuotedCell && row.text.matches(".*[,;\t].*|\\S*[\\d\"] +[-+\\d\"].*");
        labels.add(row.comment ? row.text : Spelling.label(row, 0));
      }
    }
    if (first == null) {
      throw new IOException("it holds no labels");
    }
    if (table) {
      throw new ReadOptionException(
          first.cite() + " seems to be several cells; pass ",
          Advice.LABEL_COLUMN,
          ", or quote each label");
    }
    String top = labels.get(0);
    boolean unique = labels.size() > 1 && labels.lastIndexOf(top) == 0;
    boolean overNumbers = unique && numbersBelow && !Spelling.isNumber(top);
    boolean heading =
        top.matches(overNumbers ? "(?i)labels?|class|target|[xy]" : "(?i)labels?|class");
    if (options.header == null && overNumbers && !heading) {
      throw Advice.either(first.cite() + " may be a heading or a label", "header", true, false);
    }
    boolean header = options.header == null ? unique && heading : options.header;
    return labels.subList(header ? 1 : 0, labels.size());
  }
}
