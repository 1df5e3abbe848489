package io.sparrow.io.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Takes rows one after another, and writes them in the format of a file's extension. */
public abstract class RowSink {
  final OutputFile file;
  final int columns;
  final boolean float32;
  long rows;

  RowSink(OutputFile file, int columns, boolean float32) {
    this.file = file;
    this.columns = columns;
    this.float32 = float32;
  }

  /** Headings, if not null, are those of an id column and then of each value. */
  public static RowSink of(
      Path name, OutputFile file, int columns, boolean float32, List<String> headings)
      throws IOException {
    String format = OutputFile.extension(name);
    if (headings != null || TextSink.writes(format)) {
      return new TextSink(file, format, columns, float32, headings);
    }
    return switch (format) {
      case "npy", "idx" -> new DenseSink(file, format.equals("idx"), columns, float32);
      case "npz" -> new SparseSink(file, columns, float32);
      default ->
          throw new IOException(
              "its extension names no matrix format; use .npy, .npz, .csv, .tsv, .txt, .idx or .svm");
    };
  }

  /** Adds a row, whose id is null if the file has none. */
  public final void append(String id, double[] values, int offset) throws IOException {
    for (int i = offset; float32 && i < offset + columns; i++) {
      if (Float.isInfinite((float) values[i]) && Double.isFinite(values[i])) {
        throw new IOException("the value " + values[i] + " is too large for float32");
      }
    }
    write(id, values, offset);
    rows++;
  }

  abstract void write(String id, double[] values, int offset) throws IOException;

  /** Writes whatever had to wait for the last row. */
  public abstract void finish() throws IOException;
}
