package io.sparrow.io;

import io.sparrow.io.array.ArrayReader;
import io.sparrow.io.file.Advice;
import io.sparrow.io.file.FileErrors;
import io.sparrow.io.file.InputFile;
import io.sparrow.io.rows.ReadSettings;
import io.sparrow.io.rows.RowSource;
import io.sparrow.io.rows.WholeMatrix;
import io.sparrow.io.table.LabelLines;
import io.sparrow.io.table.LibsvmReader;
import io.sparrow.io.table.Lines;
import io.sparrow.io.table.TableReader;
import io.sparrow.linalg.FloatMatrix;
import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads and writes whole matrices, one signal per row: .npy, .npz (one array, or SciPy's CSR
 * layout), CSV and its relatives, IDX and LIBSVM, gzipped or not. WAV, .fvecs, .bvecs and
 * .safetensors are read too. A file's content tells its format when it is read, and its extension
 * when it is written. Every failure is an {@link IOException} whose one line names the file and the
 * cause.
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
    return parse(
        file,
        in -> {
          RowSource rows = Formats.reader(file, in, options.settings());
          return rows instanceof ArrayReader array ? array.readAll() : WholeMatrix.read(rows);
        });
  }

  /** Reads a matrix in single precision, with the default options. */
  public static FloatMatrix readFloats(Path file) throws IOException {
    return readFloats(file, ReadOptions.defaults());
  }

  /**
   * Reads a matrix in single precision, with no copy in double. Values stored in 32 bits or fewer
   * as floats are exact. Others are rounded, and a signal outside the range of float is refused.
   */
  public static FloatMatrix readFloats(Path file, ReadOptions options) throws IOException {
    return parse(file, in -> WholeMatrix.readFloats(Formats.reader(file, in, options.settings())));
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
    return parse(file, in -> labels(file, in, options));
  }

  /** Writes a matrix as {@link MatrixWriter} does. A failure leaves an existing file whole. */
  public static void write(Path file, Matrix matrix) throws IOException {
    try (MatrixWriter writer = MatrixWriter.create(file, matrix.columns())) {
      writer.append(matrix);
      writer.commit();
    }
  }

  /** Writes a matrix as float32, or as text with the digits of a float. */
  public static void write(Path file, FloatMatrix matrix) throws IOException {
    try (MatrixWriter writer = MatrixWriter.createFloat32(file, matrix.columns())) {
      writer.append(matrix);
      writer.commit();
    }
  }

  private interface Parser<T> {
    T parse(InputFile in) throws IOException;
  }

  private static <T> T parse(Path file, Parser<T> parser) throws IOException {
    try (InputFile in = InputFile.open(file)) {
      return parser.parse(in);
    } catch (IOException e) {
      throw FileErrors.naming(file, e);
    } catch (OutOfMemoryError e) {
      throw FileErrors.naming(file, FileErrors.outOfMemory());
    }
  }

  private static List<String> labels(Path file, InputFile in, ReadOptions options)
      throws IOException {
    ReadSettings given = options.settings();
    String column = given.labelColumn();
    ReadOptions plain =
        given.tensor() == null
            ? ReadOptions.defaults()
            : ReadOptions.defaults().withTensor(given.tensor());
    RowSource binary = Formats.binaryReader(file, in, column == null ? plain.settings() : given);
    if (binary != null) {
      return binary.hasLabels() ? labelsOfRows(binary) : labelsOfArray(binary);
    }
    Lines lines = new Lines(in);
    if (column != null) {
      return labelsOfRows(new TableReader(lines, options.withColumns(column).settings()));
    }
    if (LibsvmReader.recognises(lines)) {
      return labelsOfRows(LibsvmReader.open(file, lines, plain.settings()));
    }
    if (LabelLines.followAnIndex(lines)) {
      ReadOptions second = options.withLabelColumn("#2").withColumns("#2").withHeader(true);
      return labelsOfRows(new TableReader(lines, second.settings()));
    }
    return LabelLines.read(lines, given.header());
  }

  private static List<String> labelsOfRows(RowSource rows) throws IOException {
    List<String> labels = new ArrayList<>();
    double[] values = new double[rows.columns()];
    while (rows.next(values, 0)) {
      labels.add(rows.label());
    }
    return labels;
  }

  private static List<String> labelsOfArray(RowSource rows) throws IOException {
    if (!(rows instanceof ArrayReader dense) || (rows.columns() != 1 && rows.rows() != 1)) {
      throw new ReadOptionException(
          "its rows have " + rows.columns() + " values, expected one label each; see ",
          Advice.LABEL_COLUMN);
    }
    return dense.readTexts();
  }
}
