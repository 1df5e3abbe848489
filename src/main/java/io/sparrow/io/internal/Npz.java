package io.sparrow.io.internal;

import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** An .npz file whose arrays are streamed side by side, after one pass that verifies them all. */
final class Npz implements Closeable {
  private final Path file;
  private final Map<String, Long> sizes = new LinkedHashMap<>();
  private final List<Closeable> streams = new ArrayList<>();

  private Npz(Path file) {
    this.file = file;
  }

  /** Opens the file's only array, or the sparse matrix that its arrays make up. */
  static Rows rows(Path file, InputFile in) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException(".npz is read twice, so it must be a file and not a pipe");
    }
    Npz npz = new Npz(file);
    try (in) {
      npz.survey(in);
      List<String> names = new ArrayList<>(npz.sizes.keySet());
      Rows rows;
      if (names.size() == 1) {
        InputFile entry = npz.entry(names.get(0));
        rows = new ArrayRows(file, entry, ArrayInput.npy(entry));
      } else if (names.contains("format.npy") && names.contains("data.npy")) {
        rows = new SparseRows(npz);
      } else {
        String list = FileErrors.quote(String.join(", ", names).replace(".npy", ""));
        throw new IOException(
            "it holds "
                + names.size()
                + " entries, "
                + list
                + ", expected one array or a CSR matrix");
      }
      rows.resource = npz;
      return rows;
    } catch (IOException e) {
      npz.close();
      throw e;
    }
  }

  private void survey(InputFile in) throws IOException {
    ZipCheck check = new ZipCheck(in);
    try (ZipInputStream zip = new ZipInputStream(check, StandardCharsets.ISO_8859_1)) {
      for (ZipEntry entry; (entry = ZipCheck.nextEntry(zip)) != null; ) {
        zip.closeEntry();
        sizes.put(entry.getName(), entry.getSize());
      }
      check.requireDirectory(sizes.keySet());
    }
    if (sizes.containsKey("[Content_Types].xml") || sizes.containsKey("mimetype")) {
      throw new IOException("it is a workbook; save the sheet as CSV");
    }
  }

  private InputFile entry(String name) throws IOException {
    if (!sizes.containsKey(name)) {
      throw new IOException("the entry " + name + " is missing");
    }
    ZipInputStream zip = new ZipInputStream(InputFile.open(file), StandardCharsets.ISO_8859_1);
    streams.add(zip);
    ZipEntry entry;
    do {
      entry = zip.getNextEntry();
    } while (entry != null && !entry.getName().equals(name));
    return new InputFile(zip, sizes.get(name), false);
  }

  ArrayInput array(String name) throws IOException {
    InputFile entry = entry(name + ".npy");
    ArrayInput array = ArrayInput.npy(entry);
    array.requireWithin(entry.maxLength);
    return array;
  }

  @Override
  public void close() throws IOException {
    for (Closeable stream : streams) {
      stream.close();
    }
  }
}
