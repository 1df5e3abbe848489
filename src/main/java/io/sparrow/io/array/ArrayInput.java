package io.sparrow.io.array;

import io.sparrow.io.file.FileErrors;
import io.sparrow.io.file.InputFile;
import io.sparrow.linalg.check.Require;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The header of a binary array, .npy or IDX, and its values in the order that they are stored. */
public final class ArrayInput {
  /** The first bytes of an .npy file. */
  public static final String NPY_MAGIC = "\u0093NUMPY";

  private static final int MAX_HEADER = 1 << 16;
  private static final int MAX_DIMENSIONS = 64;
  private static final int BUFFER = 1 << 16;
  private static final int GROWTH_BITS = 3;

  /** The length of each axis. */
  public final long[] shape;

  /** NumPy's name for the type, without the byte order: f8, u1, U12. */
  public final String type;

  public final int itemSize;
  public final long count;
  public final boolean fortranOrder;
  public final int headerLength;

  /** Replaced by whoever would rather seek. */
  public InputStream in;

  private final char kind;
  private final ByteBuffer buffer;

  private ArrayInput(InputStream in, String descr, long[] shape, boolean fortran, int headerLength)
      throws IOException {
    if (!descr.matches("[<>|=](b1|[iu][1248]|f[248]|[US]\\d{1,4})")) {
      throw new IOException(
          "it holds " + unsupported(descr) + " (dtype " + descr + "), expected real numbers");
    }
    this.in = in;
    this.shape = shape;
    this.headerLength = headerLength;
    fortranOrder = fortran && shape.length > 1;
    type = descr.substring(1);
    kind = type.charAt(0);
    itemSize = Integer.parseInt(type.substring(1)) * (kind == 'U' ? 4 : 1);
    double size = 1;
    for (long length : shape) {
      size *= length;
    }
    if (!(size < 1e14) || itemSize == 0) {
      throw cutShort();
    }
    count = (long) size;
    buffer = ByteBuffer.allocate((int) Math.min(BUFFER, count * itemSize));
    buffer.order(descr.charAt(0) == '>' ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
  }

  private static String unsupported(String descr) {
    return switch (descr.length() < 2 ? '?' : descr.charAt(1)) {
      case 'c' -> "complex numbers";
      case 'O' -> "pickled Python objects";
      case 'M', 'm' -> "dates or durations";
      case '(', 'V' -> "structured records";
      case 'f' -> "long doubles, whose layout depends on the machine that wrote them";
      default -> "values of an unknown type";
    };
  }

  /** Reads an .npy header. */
  public static ArrayInput npy(InputStream in) throws IOException {
    DataInputStream data = new DataInputStream(in);
    if (!readText(data, NPY_MAGIC.length()).equals(NPY_MAGIC)) {
      throw new IOException("it is not an .npy array");
    }
    int version = data.readUnsignedShort() >> 8;
    if (version < 1 || version > 3) {
      throw new IOException("its .npy version is " + version + ", expected 1 to 3");
    }
    int length = Integer.reverseBytes(version == 1 ? data.readShort() << 16 : data.readInt());
    if (length < 0 || length > MAX_HEADER) {
      throw new IOException("its .npy header is longer than " + MAX_HEADER + " bytes");
    }
    String header = readText(data, length).replace('"', '\'').replaceAll("\\s", "");
    String axes = field(header, "shape", "\\(((\\d{1,18}+L?,?){0," + MAX_DIMENSIONS + "}+)\\)");
    String[] lengths = axes.replace("L", "").split(",");
    long[] shape = new long[axes.isEmpty() ? 0 : lengths.length];
    for (int axis = 0; axis < shape.length; axis++) {
      shape[axis] = (long) Double.parseDouble(lengths[axis]);
    }
    return new ArrayInput(
        in,
        field(header, "descr", "'?(\\[\\(|[^']{0,20})"),
        shape,
        field(header, "fortran_order", "(True|False)").equals("True"),
        (version == 1 ? 10 : 12) + length);
  }

  private static String readText(DataInputStream in, int length) throws IOException {
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  private static String field(String header, String name, String pattern) throws IOException {
    Matcher matcher = Pattern.compile("'" + name + "':" + pattern).matcher(header);
    if (!matcher.find()) {
      throw new IOException("its .npy header is corrupt: it has no valid " + name);
    }
    return matcher.group(1);
  }

  /** Reads an IDX header. */
  public static ArrayInput idx(InputStream in) throws IOException {
    DataInputStream data = new DataInputStream(in);
    int magic = data.readInt();
    String descr =
        switch (magic >> 8) {
          case 0x08 -> ">u1";
          case 0x09 -> ">i1";
          case 0x0b -> ">i2";
          case 0x0c -> ">i4";
          case 0x0d -> ">f4";
          case 0x0e -> ">f8";
          default -> throw new IOException("it is neither UTF-8 text nor a known binary format");
        };
    long[] shape = new long[magic & 0xff];
    for (int axis = 0; axis < shape.length; axis++) {
      shape[axis] = Integer.toUnsignedLong(data.readInt());
    }
    return new ArrayInput(in, descr, shape, false, 4 + 4 * shape.length);
  }

  public boolean holdsText() {
    return kind == 'U' || kind == 'S';
  }

  public boolean holdsSignedIntegers() {
    return kind == 'i';
  }

  /** Refuses a header that claims more than a file of this length can hold. */
  public void requireWithin(long maxLength) throws IOException {
    if (headerLength + count * itemSize > maxLength) {
      throw cutShort();
    }
  }

  /** Reaching the end is also what makes gzip and zip verify their checksums. */
  public void requireEnd() throws IOException {
    if (in.read() >= 0) {
      throw new IOException("it goes on after the " + claim() + " that its header describes");
    }
  }

  private IOException cutShort() {
    return FileErrors.cutShort(claim());
  }

  private String claim() {
    return Arrays.toString(shape) + " values of type " + type;
  }

  private void fill(int bytes) throws IOException {
    if (bytes > buffer.capacity() || in.readNBytes(buffer.array(), 0, bytes) < bytes) {
      throw cutShort();
    }
  }

  /** Reads the next values. */
  public void read(double[] values, int offset, int length) throws IOException {
    if (holdsText()) {
      throw new IOException("it holds text (dtype " + type + "), expected real numbers");
    }
    for (int done = 0; done < length; ) {
      int piece = Math.min(length - done, BUFFER / itemSize);
      fill(piece * itemSize);
      convert(values, offset + done, piece);
      done += piece;
    }
  }

  /** The commonest types get a loop of their own. */
  private void convert(double[] values, int offset, int length) {
    if (kind == 'f' && itemSize == 8) {
      buffer.asDoubleBuffer().get(values, offset, length);
    } else if (kind == 'f' && itemSize == 4) {
      for (int i = 0; i < length; i++) {
        values[offset + i] = buffer.getFloat(4 * i);
      }
    } else if (kind == 'u' && itemSize == 1) {
      byte[] bytes = buffer.array();
      for (int i = 0; i < length; i++) {
        values[offset + i] = bytes[i] & 0xff;
      }
    } else {
      for (int i = 0; i < length; i++) {
        long bits = bits(i);
        if (kind == 'f') {
          values[offset + i] = half((int) bits);
        } else {
          // Halving keeps the lowest bit so that a large uint64 is rounded once.
          values[offset + i] = kind == 'u' && bits < 0 ? 2.0 * (bits >>> 1 | bits & 1) : bits;
        }
      }
    }
  }

  private long bits(int index) {
    long signed =
        switch (itemSize) {
          case 1 -> buffer.get(index);
          case 2 -> buffer.getShort(2 * index);
          case 4 -> buffer.getInt(4 * index);
          default -> buffer.getLong(8 * index);
        };
    return kind == 'i' ? signed : signed & (-1L >>> (64 - 8 * itemSize));
  }

  private static double half(int bits) {
    int exponent = bits >> 10 & 31;
    int fraction = bits & 1023;
    double size = Math.scalb(exponent == 0 ? 2.0 * fraction : 1024.0 + fraction, exponent - 25);
    if (exponent == 31) {
      size = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
    }
    return bits >> 15 == 0 ? size : -size;
  }

  /** Reads the next value as text. A number must be whole, and keeps every digit. */
  public String readText() throws IOException {
    if (kind == 'f') {
      double[] value = new double[1];
      read(value, 0, 1);
      return wholeText(value[0]);
    }
    fill(itemSize);
    if (!holdsText()) {
      return kind == 'u' ? Long.toUnsignedString(bits(0)) : Long.toString(bits(0));
    }
    String wide = buffer.order() == ByteOrder.BIG_ENDIAN ? "UTF-32BE" : "UTF-32LE";
    Charset charset = kind == 'S' ? StandardCharsets.UTF_8 : Charset.forName(wide);
    String padded = new String(buffer.array(), 0, itemSize, charset);
    int end = padded.length();
    while (end > 0 && padded.charAt(end - 1) == 0) {
      end--;
    }
    return padded.substring(0, end);
  }

  /** Reads every value as text. */
  public List<String> readTexts() throws IOException {
    List<String> texts = new ArrayList<>();
    while (texts.size() < count) {
      texts.add(readText());
    }
    requireEnd();
    return texts;
  }

  public static String wholeText(double value) throws IOException {
    if (value % 1 != 0) {
      throw new IOException("it has the label " + value + ", expected a whole number");
    }
    return new BigDecimal(value).toPlainString();
  }

  /** Reads every value. Unless the header is trusted, memory is taken only as values arrive. */
  public double[] readAll(boolean trusted) throws IOException {
    if (count > Require.MAX_ARRAY_LENGTH) {
      throw new IOException(
          "its header claims " + claim() + ", over the limit of " + Require.MAX_ARRAY_LENGTH);
    }
    double[] values = {};
    try {
      for (int shift = trusted ? 0 : 6 * GROWTH_BITS; shift >= 0; shift -= GROWTH_BITS) {
        int done = values.length;
        values = Arrays.copyOf(values, (int) (count >> shift));
        read(values, done, values.length - done);
      }
    } catch (OutOfMemoryError e) {
      if (!trusted) {
        in.skipNBytes((count - values.length) * itemSize); // a false header is the likelier cause
      }
      throw FileErrors.tooLarge(count * Double.BYTES);
    }
    requireEnd();
    return values;
  }

  /** Where entry {@code index}, counted in C order over the axes from {@code from}, is stored. */
  public int fortranPosition(int index, int from) {
    long position = 0;
    for (int axis = shape.length - 1; axis >= from; axis--) {
      position = position * shape[axis] + index % shape[axis];
      index = (int) (index / shape[axis]);
    }
    return (int) position;
  }

  /** Reads every value, with the last axis varying fastest. */
  public double[] readInRowOrder(InputFile file) throws IOException {
    requireWithin(file.maxLength);
    double[] stored = readAll(file.seekable);
    if (!fortranOrder) {
      return stored;
    }
    double[] values = new double[stored.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = stored[fortranPosition(i, 0)];
    }
    return values;
  }
}
