package io.sparrow.io;

import io.sparrow.io.internal.LabelSink;
import io.sparrow.io.internal.OutputFile;
import io.sparrow.linalg.internal.Require;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Writes any number of labels, one a row, to .csv, .tsv, .txt or .npy, with .gz after any of them.
 * An .npy file holds integers if every label is one, and text otherwise. In a table, a label that a
 * spreadsheet would run or alter, such as {@code =A1} or {@code 007}, goes behind an apostrophe,
 * which {@link MatrixFiles#readLabels} takes off again. The file appears on {@link #commit};
 * closing without it, or after a failure, leaves an existing file whole.
 *
 * <p>A writer holds a few small buffers and makes a little garbage for each label. One thread uses
 * it at a time.
 */
public final class LabelWriter implements Closeable {
  private final OutputFile output;
  private final LabelSink sink;
  private final boolean hasIds;

  private LabelWriter(Path file, String idName) throws IOException {
    hasIds = idName != null;
    output = OutputFile.create(file);
    try {
      sink = new LabelSink(file, output, idName);
    } catch (IOException e) {
      throw output.abandon(e);
    }
  }

  /** Starts a file of labels alone, with no header. */
  public static LabelWriter create(Path file) throws IOException {
    return new LabelWriter(file, null);
  }

  /** Starts a table of two columns, headed {@code idName} and "label". It cannot be .npy. */
  public static LabelWriter createWithIds(Path file, String idName) throws IOException {
    return new LabelWriter(file, Objects.requireNonNull(idName));
  }

  /** Adds a label to a file without ids. */
  public void append(String label) throws IOException {
    append(null, label);
  }

  /** Adds a label after its id, which is null in a file without ids. */
  public void append(String id, String label) throws IOException {
    if (hasIds != (id != null)) {
      throw Require.failure("id", id, hasIds ? "text" : "null in a file without ids");
    }
    output.requireOpen();
    try {
      sink.append(id, label);
    } catch (IOException e) {
      throw output.abandon(e);
    }
  }

  /** Completes the file and moves it into place. */
  public void commit() throws IOException {
    output.requireOpen();
    try {
      sink.finish();
      output.commit();
    } catch (IOException e) {
      throw output.abandon(e);
    }
  }

  @Override
  public void close() throws IOException {
    output.close();
  }
}
