package io.sparrow.io;

import io.sparrow.io.archive.NpzReader;
import io.sparrow.io.archive.NpzWriter;
import io.sparrow.io.array.ArrayInput;
import io.sparrow.io.array.ArrayReader;
import io.sparrow.io.array.ArrayWriter;
import io.sparrow.io.array.Safetensors;
import io.sparrow.io.array.VecsReader;
import io.sparrow.io.array.WavReader;
import io.sparrow.io.file.InputFile;
import io.sparrow.io.file.OutputFile;
import io.sparrow.io.rows.PickedRows;
import io.sparrow.io.rows.ReadSettings;
import io.sparrow.io.rows.RowSink;
import io.sparrow.io.rows.RowSource;
import io.sparrow.io.table.LibsvmReader;
import io.sparrow.io.table.Lines;
import io.sparrow.io.table.TableReader;
import io.sparrow.io.table.TextWriter;
import java.io.IOException;
import java.nio.file.Path;

/** Picks the reader of a file by its content, and the writer by its extension. */
final class Formats {
  private Formats() {}

  /** The rows of a file, with the columns that the options pick. */
  static RowSource reader(Path file, InputFile in, ReadSettings options) throws IOException {
    RowSource binary = binaryReader(file, in, options);
    if (binary != null) {
      return binary;
    }
    Lines lines = new Lines(in);
    if (options.delimiter() == 0 && LibsvmReader.recognises(lines)) {
      return PickedRows.of(LibsvmReader.open(file, lines, options), options, false);
    }
    // A table picks its own cells, since the others need not be numbers.
    return new TableReader(lines, options);
  }

  /** Like {@link #reader}, but null for text. */
  static RowSource binaryReader(Path file, InputFile in, ReadSettings options) throws IOException {
    RowSource rows;
    if (in.startsWith(InputFile.ZIP_MAGIC)) {
      rows = NpzReader.open(file, in, options.tensor());
    } else if (in.startsWith(ArrayInput.NPY_MAGIC)) {
      rows = new ArrayReader(file, in, ArrayInput.npy(in));
    } else if (WavReader.recognises(in)) {
      rows = new WavReader(in);
    } else if (!OutputFile.extension(file).equals("safetensors")
        && VecsReader.recognises(file, in)) {
      // First, since a vector that begins with 0 can look like the start of a tensor's header.
      rows = new VecsReader(file, in);
    } else if (Safetensors.recognises(in)) {
      rows = new ArrayReader(file, in, Safetensors.open(in, options.tensor()));
    } else if (in.startsWith("\0\0")) {
      rows = new ArrayReader(file, in, ArrayInput.idx(in));
    } else {
      return null;
    }
    return PickedRows.of(rows, options, rows instanceof ArrayReader);
  }

  static RowSink writer(OutputFile file, String format, int columns, boolean float32)
      throws IOException {
    if (format.matches("npy|idx")) {
      return new ArrayWriter(file, format.equals("idx"), columns, float32);
    }
    if (format.equals("npz")) {
      return new NpzWriter(file, columns, float32);
    }
    if (format.matches(OutputFile.TABLES + "|svm|libsvm")) {
      return new TextWriter(file, format, columns, float32);
    }
    throw new IOException(
        "its extension names no matrix format; use .npy, .npz, .csv, .tsv, .txt, .idx or .svm");
  }
}
