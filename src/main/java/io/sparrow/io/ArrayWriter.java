package io.sparrow.io;

import io.sparrow.io.array.ArrayOutput;
import io.sparrow.io.file.OutputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes .npy or IDX, and completes the header last. */
final class ArrayWriter extends MatrixWriter {
  private final ArrayOutput array;
  private final boolean idx;

  ArrayWriter(OutputFile file, boolean idx, int columns, boolean float32) throws IOException {
    super(file, columns, float32);
    this.idx = idx;
    array = new ArrayOutput(file.out);
    array.buffer.order(idx ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    file.out.write(header());
  }

  private byte[] header() throws IOException {
    if (!idx) {
      return ArrayOutput.header(float32 ? "f4" : "f8", rows, columns);
    }
    if (rows > Integer.MAX_VALUE) {
      throw new IOException("IDX cannot hold " + rows + " rows; use .npy");
    }
    int magic = float32 ? 0x0d02 : 0x0e02;
    return ByteBuffer.allocate(12).putInt(magic).putInt((int) rows).putInt(columns).array();
  }

  @Override
  void write(String id, double[] values, int offset) throws IOException {
    array.reals(values, offset, columns, float32);
  }

  @Override
  void finish() throws IOException {
    file.rewriteStart(header());
  }
}
