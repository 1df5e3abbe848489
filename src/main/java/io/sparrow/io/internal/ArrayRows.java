package io.sparrow.io.internal;

import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;

/** The rows of a binary array: one for each index of its first axis. */
final class ArrayRows extends Rows {
  private static final int BAND_VALUES = 1 << 20;

  private final ArrayInput array;
  private final InputFile in;
  private FileChannel channel;
  private long row;

  /** In Fortran order, some consecutive rows, column after column. */
  private double[] band;

  private int bandRows;
  private int[] storedColumn;

  ArrayRows(Path file, InputFile in, ArrayInput array) throws IOException {
    this.array = array;
    this.in = in;
    resource = in;
    array.requireWithin(in.maxLength);
    count = array.shape.length == 0 ? 1 : array.shape[0];
    double width = 1;
    for (int axis = 1; axis < array.shape.length; axis++) {
      width *= array.shape[axis];
    }
    columns = checkWidth(width);
    if (columns == 0 && count > 0) {
      throw new IOException("its " + count + " rows hold no values");
    }
    if (array.fortranOrder && in.seekable && count > 1 && columns > 1) {
      in.close();
      channel = FileChannel.open(file);
      array.in = Channels.newInputStream(channel);
      resource = channel;
    }
  }

  @Override
  public boolean next(double[] values, int offset) throws IOException {
    if (row == count) {
      if (channel != null) {
        channel.position(array.headerLength + array.count * array.itemSize);
      }
      array.requireEnd();
      return false;
    }
    if (array.fortranOrder) {
      gather(values, offset);
    } else {
      array.read(values, offset, columns);
    }
    row++;
    return true;
  }

  private void gather(double[] values, int offset) throws IOException {
    if (band == null) {
      bandRows = (int) (channel == null ? count : Math.min(count, BAND_VALUES / columns + 1));
      band = channel == null ? array.readAll(false) : new double[bandRows * columns];
      storedColumn = new int[columns];
      for (int column = 0; column < columns; column++) {
        storedColumn[column] = array.fortranPosition(column, 1);
      }
    }
    int within = (int) (row % bandRows);
    for (int column = 0; channel != null && within == 0 && column < columns; column++) {
      channel.position(array.headerLength + (column * count + row) * array.itemSize);
      array.read(band, column * bandRows, (int) Math.min(bandRows, count - row));
    }
    for (int column = 0; column < columns; column++) {
      values[offset + column] = band[storedColumn[column] * bandRows + within];
    }
  }

  /** Every value as text, in place of calls to {@link #next}, for a single row or column. */
  List<String> texts() throws IOException {
    List<String> texts = array.readTexts();
    array.requireEnd();
    return texts;
  }

  @Override
  public Matrix readAll() throws IOException {
    if (array.fortranOrder) {
      return super.readAll();
    }
    return Matrix.wrap(array.readAll(in.seekable), (int) count, columns);
  }
}
