package io.sparrow.io.internal;

import io.sparrow.linalg.Matrix;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * Named arrays in memory, saved as an .npz file that NumPy opens without pickle. Arrays of doubles
 * are shared with the caller, not copied. One thread uses an archive at a time.
 */
public final class Archive {
  private static final int FORMAT_VERSION = 1;

  private final Map<String, Entry> entries;
  private final String prefix;
  private final Object source;

  private Archive(Map<String, Entry> entries, String prefix, Object source) {
    this.entries = entries;
    this.prefix = prefix;
    this.source = source;
  }

  /** Starts an archive that holds format_version and kind. */
  public static Archive create(String kind) {
    Archive archive = new Archive(new LinkedHashMap<>(), "", "the model");
    archive.put("format_version", FORMAT_VERSION);
    archive.put("kind", kind);
    return archive;
  }

  /** The entry "kind" of this archive or section, or "" if it has none. */
  public String kind() {
    Entry kind = entries.get(prefix + "kind");
    return kind != null && kind.values instanceof String[] text && text.length == 1 ? text[0] : "";
  }

  /** A view in which every name starts with the prefix, exactly as given. */
  public Archive section(String prefix) {
    return new Archive(entries, this.prefix + prefix, source);
  }

  public boolean has(String name) {
    return entries.containsKey(prefix + name);
  }

  public void put(String name, Matrix value) {
    boolean compact = value.array().length == value.rows() * value.columns();
    double[] values = (compact ? value : value.copy()).array();
    add(name, values, value.rows(), value.columns());
  }

  public void put(String name, double[] value) {
    add(name, value, value.length);
  }

  public void put(String name, int[] value) {
    long[] wide = new long[value.length];
    for (int i = 0; i < wide.length; i++) {
      wide[i] = value[i];
    }
    add(name, wide, wide.length);
  }

  public void put(String name, String[] value) {
    add(name, value, value.length);
  }

  public void put(String name, double value) {
    add(name, new double[] {value});
  }

  public void put(String name, long value) {
    add(name, new long[] {value});
  }

  public void put(String name, String value) {
    add(name, new String[] {value});
  }

  private void add(String name, Object values, long... shape) {
    entries.put(prefix + name, new Entry(values, shape));
  }

  public Matrix matrix(String name) throws IOException {
    double[] values = reals(name, 2, "a matrix");
    long[] shape = entries.get(prefix + name).shape;
    if (Math.max(shape[0], shape[1]) > Integer.MAX_VALUE) {
      throw failure(name, "too large");
    }
    return Matrix.wrap(values, (int) shape[0], (int) shape[1]);
  }

  public double[] doubles(String name) throws IOException {
    return reals(name, 1, "a list of numbers");
  }

  public double number(String name) throws IOException {
    return reals(name, 0, "a number")[0];
  }

  public int[] ints(String name) throws IOException {
    return integers(name, 1, "a list of 32-bit integers");
  }

  public int integer(String name) throws IOException {
    return integers(name, 0, "a 32-bit integer")[0];
  }

  public String[] texts(String name) throws IOException {
    return strings(name, 1, "a list of texts");
  }

  public String text(String name) throws IOException {
    return strings(name, 0, "a text")[0];
  }

  private Object values(String name, int dimensions, String expected) throws IOException {
    Entry entry = entries.get(prefix + name);
    if (entry == null) {
      throw failure(name, "missing");
    }
    if (entry.shape.length != dimensions) {
      throw failure(name, "not " + expected);
    }
    return entry.values;
  }

  private double[] reals(String name, int dimensions, String expected) throws IOException {
    Object values = values(name, dimensions, expected);
    if (values instanceof long[] integers) {
      double[] reals = new double[integers.length];
      for (int i = 0; i < reals.length; i++) {
        reals[i] = (double) integers[i];
      }
      return reals;
    }
    if (values instanceof double[] reals) {
      return reals;
    }
    throw failure(name, "not " + expected);
  }

  private int[] integers(String name, int dimensions, String expected) throws IOException {
    double[] reals = reals(name, dimensions, expected);
    int[] integers = new int[reals.length];
    for (int i = 0; i < reals.length; i++) {
      integers[i] = (int) reals[i];
      if (integers[i] != reals[i]) {
        throw failure(name, "not " + expected);
      }
    }
    return integers;
  }

  private String[] strings(String name, int dimensions, String expected) throws IOException {
    if (values(name, dimensions, expected) instanceof String[] texts) {
      return texts;
    }
    throw failure(name, "not " + expected);
  }

  private IOException failure(String name, String fault) {
    return new IOException(source + ": the entry " + prefix + name + " is " + fault);
  }

  /** Replaces a file, or leaves it whole on failure. */
  public void save(Path file) throws IOException {
    try (OutputFile output = new OutputFile(file)) {
      writeTo(output.out);
      output.commit();
    } catch (IOException e) {
      throw FileErrors.naming(file, e);
    }
  }

  /** Writes the same bytes for the same content, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    OutputStream buffered = new BufferedOutputStream(out);
    ZipOutputStream zip = new ZipOutputStream(buffered);
    for (Map.Entry<String, Entry> named : entries.entrySet()) {
      // Stored, not deflated: doubles barely shrink, and the bytes would depend on the JDK's zlib.
      CRC32 checksum = new CRC32();
      ZipEntry entry = ArrayOutput.entry(named.getKey());
      entry.setMethod(ZipEntry.STORED);
      entry.setSize(
          named
              .getValue()
              .write(new CheckedOutputStream(OutputStream.nullOutputStream(), checksum)));
      entry.setCrc(checksum.getValue());
      zip.putNextEntry(entry);
      named.getValue().write(zip);
    }
    zip.finish();
    buffered.flush();
  }

  /**
   * Whether a file is an archive and not a matrix, without reading its arrays. False for a pipe.
   */
  public static boolean isSavedIn(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputFile in = InputFile.open(file);
        ZipInputStream zip = new ZipInputStream(in, StandardCharsets.ISO_8859_1)) {
      for (ZipEntry entry; (entry = ZipCheck.nextEntry(zip)) != null; ) {
        String name = entry.getName();
        if (name.equals("format_version.npy") || name.equals("kind.npy")) {
          return true;
        }
        if (name.equals("indices.npy") || name.equals("data.npy")) {
          break; // A sparse matrix, which may be long.
        }
      }
      return false;
    } catch (IOException e) {
      throw FileErrors.naming(file, e);
    }
  }

  /** Reads a model, or any matrix file as an archive of kind "atoms" with the entry atoms. */
  public static Archive read(Path file) throws IOException {
    Archive archive;
    try (InputFile in = InputFile.open(file)) {
      if (!in.startsWith(InputFile.ZIP_MAGIC)) {
        return ofAtoms(Rows.open(file, in, new Hints()).readAll(), file);
      }
      archive = unzip(in, file);
    } catch (IOException e) {
      throw FileErrors.naming(file, e);
    }
    return archive.inCurrentFormat();
  }

  /** Reads a model, or an .npy matrix as atoms, to the end of a stream, and leaves it open. */
  public static Archive read(InputStream stream) throws IOException {
    return parse(stream, true).inCurrentFormat();
  }

  /** Reads any .npz, with or without a format version. */
  public static Archive readArrays(InputStream stream) throws IOException {
    return parse(stream, false);
  }

  private static Archive parse(InputStream stream, boolean atomsServe) throws IOException {
    String source = "the stream";
    InputFile in = new InputFile(stream, Long.MAX_VALUE, false);
    try {
      if (atomsServe && in.startsWith(ArrayInput.NPY_MAGIC)) {
        return ofAtoms(new ArrayRows(null, in, ArrayInput.npy(in)).readAll(), source);
      }
      if (!in.startsWith(InputFile.ZIP_MAGIC)) {
        throw new IOException("it is not an .npz file");
      }
      return unzip(in, source);
    } catch (IOException e) {
      throw FileErrors.naming(source, e);
    }
  }

  private static Archive ofAtoms(Matrix atoms, Object source) {
    Archive archive = new Archive(create("atoms").entries, "", source);
    archive.put("atoms", atoms);
    return archive;
  }

  /** Every model that is read passes through here, so this is where older formats are converted. */
  private Archive inCurrentFormat() throws IOException {
    if (!has("format_version")) {
      throw failure("format_version", "missing, so this is not a Sparrow model");
    }
    int version = integer("format_version");
    if (version != FORMAT_VERSION) {
      String advice = version > FORMAT_VERSION ? "; the model needs a newer Sparrow" : "";
      throw failure("format_version", version + ", expected " + FORMAT_VERSION + advice);
    }
    text("kind");
    return this;
  }

  private static Archive unzip(InputFile in, Object source) throws IOException {
    Archive archive = new Archive(new LinkedHashMap<>(), "", source);
    ZipCheck check = new ZipCheck(in);
    List<String> names = new ArrayList<>();
    try (ZipInputStream zip = new ZipInputStream(check, StandardCharsets.ISO_8859_1)) {
      for (ZipEntry entry; (entry = ZipCheck.nextEntry(zip)) != null; ) {
        String name = entry.getName();
        names.add(name);
        if (name.endsWith(".npy")) {
          archive.entries.put(name.substring(0, name.length() - 4), Entry.read(zip));
        }
      }
      check.requireDirectory(names);
    } catch (OutOfMemoryError e) {
      archive.entries.clear();
      throw FileErrors.outOfMemory();
    }
    return archive;
  }

  /** An array: double[], long[] or String[]. */
  private static final class Entry {
    final Object values;
    final long[] shape;

    Entry(Object values, long[] shape) {
      this.values = values;
      this.shape = shape;
    }

    static Entry read(InputStream zip) throws IOException {
      InputFile in = new InputFile(zip, Long.MAX_VALUE, false);
      ArrayInput array = ArrayInput.npy(in);
      if (!array.holdsText()) {
        return new Entry(array.readInRowOrder(in), array.shape);
      }
      List<String> texts = array.readTexts();
      array.requireEnd();
      return new Entry(texts.toArray(new String[0]), array.shape);
    }

    /** Returns the number of bytes written. */
    long write(OutputStream out) throws IOException {
      ArrayOutput array = new ArrayOutput(out);
      long bytes;
      if (values instanceof double[] reals) {
        out.write(ArrayOutput.header("f8", shape));
        array.reals(reals, 0, reals.length, false);
        bytes = 8L * reals.length;
      } else if (values instanceof long[] integers) {
        out.write(ArrayOutput.header("i8", shape));
        for (long integer : integers) {
          array.integer(integer, Long.BYTES);
        }
        bytes = 8L * integers.length;
      } else {
        String[] texts = (String[]) values;
        int width = 1;
        for (String text : texts) {
          width = Math.max(width, text.length());
        }
        out.write(ArrayOutput.header("U" + width, shape));
        for (String text : texts) {
          array.text(text, width);
        }
        bytes = 4L * width * texts.length;
      }
      return ArrayOutput.HEADER_LENGTH + bytes;
    }
  }
}
