package io.sparrow.io.archive;

import io.sparrow.io.array.ArrayOutput;
import io.sparrow.io.file.OutputFile;
import io.sparrow.io.rows.RowSink;
import java.io.IOException;
import java.util.zip.Deflater;
import java.util.zip.ZipOutputStream;

/**
 * Writes SciPy's CSR layout. Its three arrays grow side by side, so each waits in a scratch file.
 */
public final class NpzWriter implements RowSink {
  private final OutputFile file;
  private final int columns;
  private final boolean float32;
  private final OutputFile dataFile;
  private final OutputFile indexFile;
  private final OutputFile rowEndFile;
  private final ArrayOutput data;
  private final ArrayOutput indices;
  private final ArrayOutput rowEnds;
  private long entries;

  public NpzWriter(OutputFile file, int columns, boolean float32) throws IOException {
    this.file = file;
    this.columns = columns;
    this.float32 = float32;
    dataFile = file.scratch();
    indexFile = file.scratch();
    rowEndFile = file.scratch();
    data = new ArrayOutput(dataFile.out);
    indices = new ArrayOutput(indexFile.out);
    rowEnds = new ArrayOutput(rowEndFile.out);
    rowEnds.integer(0, Long.BYTES);
  }

  @Override
  public void write(String id, double[] values, int offset) throws IOException {
    for (int column = 0; column < columns; column++) {
      if (values[offset + column] != 0) {
        data.reals(values, offset + column, 1, float32);
        indices.integer(column, Integer.BYTES);
        entries++;
      }
    }
    rowEnds.integer(entries, Long.BYTES);
  }

  @Override
  public void finish(long rows) throws IOException {
    ZipOutputStream zip = new ZipOutputStream(file.out);
    zip.setLevel(Deflater.BEST_SPEED);
    ArrayOutput array = new ArrayOutput(zip);
    start(zip, "format", "U3");
    array.text("csr", 3);
    start(zip, "shape", "i8", 2);
    array.integer(rows, Long.BYTES);
    array.integer(columns, Long.BYTES);
    start(zip, "indptr", "i8", rows + 1);
    rowEndFile.copyTo(zip);
    start(zip, "indices", "i4", entries);
    indexFile.copyTo(zip);
    zip.closeEntry();
    zip.setLevel(Deflater.NO_COMPRESSION); // reals barely shrink, and deflate slowly
    start(zip, "data", float32 ? "f4" : "f8", entries);
    dataFile.copyTo(zip);
    zip.finish();
  }

  private static void start(ZipOutputStream zip, String name, String type, long... shape)
      throws IOException {
    zip.putNextEntry(ArrayOutput.entry(name));
    zip.write(ArrayOutput.header(type, shape));
  }
}
