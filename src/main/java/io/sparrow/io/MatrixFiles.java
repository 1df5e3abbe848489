package io.sparrow.io;

import io.sparrow.io.internal.FileErrors;
import io.sparrow.io.internal.Labels;
import io.sparrow.io.internal.Rows;
import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.nio.file.Path;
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
    try (Rows rows = Rows.open(file, options.hints)) {
      return rows.readAll();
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
    try {
      return Labels.read(file, options.hints);
    } catch (IOException e) {
      throw FileErrors.naming(file, e);
    }
  }

  /** Writes a matrix as {@link MatrixWriter} does. A failure leaves an existing file whole. */
  public static void write(Path file, Matrix matrix) throws IOException {
    try (MatrixWriter writer = MatrixWriter.create(file, matrix.columns())) {
      writer.append(matrix);
      writer.commit();
    }
  }
}
