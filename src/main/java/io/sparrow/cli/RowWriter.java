package io.sparrow.cli;

import io.sparrow.io.MatrixWriter;
import io.sparrow.io.internal.OutputFile;
import io.sparrow.linalg.Matrix;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * An output with a row for each signal, after the signal's id where the format has room for one.
 */
final class RowWriter implements Closeable {
  /** The row that {@link #write} writes. */
  final Matrix row;

  final boolean withIds;

  private final MatrixWriter writer;
  private final Signals signals;

  /** Writes nothing if the file is null. Columns are headed by the noun and their number. */
  RowWriter(Path file, Signals signals, String noun, int columns, boolean float32)
      throws IOException {
    this.signals = signals;
    row = Matrix.zeros(1, columns);
    withIds = takesIds(file, signals);
    writer =
        file == null
            ? null
            : float32
                ? MatrixWriter.createFloat32(file, columns)
                : MatrixWriter.create(file, columns);
    if (withIds) {
      List<String> headings = new ArrayList<>();
      for (int column = 0; column < columns; column++) {
        headings.add(columns == 1 ? noun : noun + column);
      }
      writer.startWithIds(signals.reader.idName(), headings);
    }
  }

  static boolean takesIds(Path file, Signals signals) {
    return file != null
        && signals.reader.idName() != null
        && List.of("csv", "tsv", "txt").contains(OutputFile.extension(file));
  }

  /** Writes {@link #row} for a signal of the present block. */
  void write(int signal) throws IOException {
    if (writer != null) {
      writer.append(withIds ? List.of(signals.ids.get(signal)) : List.of(), row);
    }
  }

  void finish() throws IOException {
    if (writer != null) {
      writer.commit();
    }
  }

  @Override
  public void close() throws IOException {
    if (writer != null) {
      writer.close();
    }
  }
}
