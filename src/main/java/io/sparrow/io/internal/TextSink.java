package io.sparrow.io.internal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Writes a table or LIBSVM, with every digit that a value needs to be read back exactly. */
final class TextSink extends RowSink {
  private static final String TABLES = "csv|tsv|txt";

  private final StringBuilder line = new StringBuilder();
  private final char delimiter;
  private final boolean libsvm;

  TextSink(OutputFile file, String format, int columns, boolean float32, List<String> headings)
      throws IOException {
    super(file, columns, float32);
    libsvm = !format.matches(TABLES);
    delimiter = format.equals("csv") ? ',' : '\t';
    if (headings != null) {
      if (libsvm) {
        throw new IOException("ids and labels need a format that holds text: .csv, .tsv or .txt");
      }
      for (String heading : headings) {
        cell().append(TextCells.write(heading, true));
      }
      endLine();
    }
  }

  static boolean writes(String format) {
    return format.matches(TABLES + "|svm|libsvm");
  }

  private StringBuilder cell() {
    return line.isEmpty() ? line : line.append(delimiter);
  }

  private void endLine() throws IOException {
    file.out.write(line.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    line.setLength(0);
  }

  void writeLabel(String id, String label) throws IOException {
    line.append(id == null ? "" : TextCells.write(id, true));
    cell().append(TextCells.write(label, false));
    endLine();
  }

  @Override
  void write(String id, double[] values, int offset) throws IOException {
    line.append(libsvm ? "0" : id == null ? "" : TextCells.write(id, true));
    for (int column = 0; column < columns; column++) {
      double value = values[offset + column];
      if (!libsvm) {
        cell();
      } else if (value != 0 || column == columns - 1) { // the last feature states the width
        line.append(' ').append(column + 1).append(':');
      } else {
        continue;
      }
      if (float32) {
        line.append((float) value);
      } else {
        line.append(value);
      }
    }
    endLine();
  }

  @Override
  public void finish() {}
}
