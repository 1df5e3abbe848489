package io.sparrow.io.internal;

import java.io.IOException;
import java.util.Arrays;

/** The rows of a matrix in SciPy's CSR layout, made dense. */
final class SparseRows extends Rows {
  private final ArrayInput data;
  private final ArrayInput indices;
  private final ArrayInput rowEnds;
  private final double[] one = new double[1];
  private long row;
  private long position;

  SparseRows(Npz npz) throws IOException {
    String format = npz.array("format").readText();
    if (!format.equals("csr")) {
      throw new IOException(
          "its sparse layout is "
              + FileErrors.quote(format)
              + ", expected csr; save it after tocsr()");
    }
    ArrayInput shape = npz.array("shape");
    count = index(shape, 0, Long.MAX_VALUE);
    columns = checkWidth((double) index(shape, 0, Long.MAX_VALUE));
    data = npz.array("data");
    indices = npz.array("indices");
    rowEnds = npz.array("indptr");
    if (rowEnds.count - 1 != count || indices.count != data.count) {
      throw new IOException("the file is corrupt: the lengths of its CSR arrays disagree");
    }
    index(rowEnds, 0, 0);
  }

  private long index(ArrayInput array, long least, long most) throws IOException {
    array.read(one, 0, 1);
    long index = (long) one[0];
    if (one[0] % 1 != 0 || index < least || index > most) {
      throw new IOException(
          "the file is corrupt: a CSR index is " + one[0] + ", expected " + least + " to " + most);
    }
    return index;
  }

  @Override
  public boolean next(double[] values, int offset) throws IOException {
    if (row == count) {
      return false;
    }
    row++;
    Arrays.fill(values, offset, offset + columns, 0);
    long end = index(rowEnds, row == count ? data.count : position, data.count);
    for (; position < end; position++) {
      int column = (int) index(indices, 0, columns - 1);
      data.read(one, 0, 1);
      values[offset + column] += one[0]; // SciPy adds up repeated entries
    }
    return true;
  }
}
