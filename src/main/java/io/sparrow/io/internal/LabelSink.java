package io.sparrow.io.internal;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Writes labels as a table, or as .npy, whose type is known only after the last label. */
public final class LabelSink {
  private static final Pattern INTEGER = Pattern.compile("0|-?[1-9]\\d{0,17}");

  private final OutputFile file;
  private final TextSink table;
  private final OutputFile scratch;
  private long count;
  private int width = 1;
  private boolean integers = true;

  /** The heading of the ids is null if there are none. */
  public LabelSink(Path name, OutputFile file, String idName) throws IOException {
    this.file = file;
    String format = OutputFile.extension(name);
    if (!format.matches("csv|tsv|txt|npy")) {
      throw new IOException("its extension names no label format; use .csv, .tsv, .txt or .npy");
    }
    boolean npy = format.equals("npy") && idName == null;
    List<String> headings = idName == null ? null : List.of(idName, "label");
    table = npy ? null : new TextSink(file, format, 0, false, headings);
    scratch = npy ? file.scratch() : null;
  }

  public void append(String id, String label) throws IOException {
    if (table != null) {
      table.writeLabel(id, label);
      return;
    }
    new DataOutputStream(scratch.out).writeUTF(label);
    count++;
    width = Math.max(width, label.length());
    integers = integers && INTEGER.matcher(label).matches();
  }

  public void finish() throws IOException {
    if (table != null) {
      return;
    }
    file.out.write(ArrayOutput.header(integers ? "i8" : "U" + width, count));
    ArrayOutput array = new ArrayOutput(file.out);
    try (DataInputStream labels = new DataInputStream(new BufferedInputStream(scratch.reread()))) {
      for (long i = 0; i < count; i++) {
        if (integers) {
          array.integer(Long.parseLong(labels.readUTF()), Long.BYTES);
        } else {
          array.text(labels.readUTF(), width);
        }
      }
    }
  }
}
