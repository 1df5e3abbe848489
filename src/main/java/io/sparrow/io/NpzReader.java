package io.sparrow.io;

import io.sparrow.io.archive.ZipInput;
import io.sparrow.io.array.ArrayInput;
import io.sparrow.io.file.FileErrors;
import io.sparrow.io.file.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/**
 * The rows of a matrix in SciPy's CSR layout, made dense. Its arrays are streamed side by side,
 * after one pass that verifies them all.
 */
final class NpzReader extends MatrixReader {
  private final Path file;
  private final Map<String, Long> sizes;
  private ArrayInput data;
  private ArrayInput indices;
  private ArrayInput rowEnds;
  private final double[] one = new double[1];
  private long row;
  private long position;

  private NpzReader(Path file, Map<String, Long> sizes) {
    this.file = file;
    this.sizes = sizes;
  }

  /** Opens the file's only array, or the sparse matrix that its arrays make up. */
  static MatrixReader open(Path file, InputFile in) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException(".npz is read twice, so it must be a file and not a pipe");
    }
    Map<String, Long> sizes;
    try (ZipInput zip = new ZipInput(in)) {
      zip.skipTo(null);
      sizes = zip.sizes;
    }
    if (sizes.containsKey("[Content_Types].xml") || sizes.containsKey("mimetype")) {
      throw new IOException("it is a workbook; save the sheet as CSV");
    }
    String names = String.join(", ", sizes.keySet());
    if (sizes.size() != 1 && !sizes.containsKey("format.npy")) {
      String list = FileErrors.quote(names.replace(".npy", ""));
      throw new IOException(
          "it holds "
              + sizes.size()
              + " entries, "
              + list
              + ", expected one array or a CSR matrix");
    }
    NpzReader npz = new NpzReader(file, sizes);
    try {
      if (sizes.size() == 1) {
        MatrixReader only = new ArrayReader(file, npz.entry(names));
        only.resources.add(npz);
        return only;
      }
      npz.openArrays();
      return npz;
    } catch (IOException e) {
      npz.close();
      throw e;
    }
  }

  private InputFile entry(String name) throws IOException {
    if (!sizes.containsKey(name)) {
      throw new IOException("the entry " + name + " is missing");
    }
    InputFile in = InputFile.open(file);
    ZipInput zip = new ZipInput(in);
    resources.add(in);
    resources.add(zip);
    zip.skipTo(name);
    return new InputFile(zip, sizes.get(name), false);
  }

  private ArrayInput array(String name) throws IOException {
    InputFile entry = entry(name + ".npy");
    ArrayInput array = ArrayInput.npy(entry);
    array.requireWithin(entry.maxLength);
    return array;
  }

  private void openArrays() throws IOException {
    String format = array("format").readText();
    if (!format.equals("csr")) {
      throw new IOException(
          "its sparse layout is "
              + FileErrors.quote(format)
              + ", expected csr; save it after tocsr()");
    }
    ArrayInput shape = array("shape");
    count = index(shape, 0, Long.MAX_VALUE);
    setWidth((double) index(shape, 0, Long.MAX_VALUE));
    data = array("data");
    indices = array("indices");
    rowEnds = array("indptr");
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
  boolean next(double[] values, int offset) throws IOException {
    if (row == count) {
      return false;
    }
    row++;
    Arrays.fill(values, offset, offset + width, 0);
    long end = index(rowEnds, row == count ? data.count : position, data.count);
    for (; position < end; position++) {
      int column = (int) index(indices, 0, width - 1);
      data.read(one, 0, 1);
      values[offset + column] += one[0]; // SciPy adds up repeated entries
    }
    return true;
  }
}
