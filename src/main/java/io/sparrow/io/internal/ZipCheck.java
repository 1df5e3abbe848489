package io.sparrow.io.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;

/**
 * Remembers the end of a zip as it streams past. ZipInputStream never looks at the directory there,
 * so it takes an archive that is cut between entries, or has a damaged name, for a whole one.
 */
final class ZipCheck extends InputStream {
  private static final int END_RECORD = 22;

  private final InputStream in;
  private final byte[] ring = new byte[1 << 18];
  private long total;

  ZipCheck(InputStream in) {
    this.in = in;
  }

  /** The next entry or null, with a malformed one as a checked exception. */
  static ZipEntry nextEntry(ZipInputStream zip) throws IOException {
    try {
      return zip.getNextEntry();
    } catch (IllegalArgumentException e) {
      throw new ZipException("an entry's header is malformed");
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int position = (int) (total % ring.length);
    int count = in.read(ring, position, Math.min(length, ring.length - position));
    if (count > 0) {
      System.arraycopy(ring, position, bytes, offset, count);
      total += count;
    }
    return count;
  }

  /** Reads on to the end, and checks that the directory lists just the entries that were met. */
  void requireDirectory(Collection<String> names) throws IOException {
    transferTo(OutputStream.nullOutputStream());
    String twice = new String(ring, StandardCharsets.ISO_8859_1).repeat(2);
    int stop = ring.length + (int) (total % ring.length);
    String tail = twice.substring(stop - (int) Math.min(total, ring.length), stop);
    int end = tail.lastIndexOf("PK\5\6", tail.length() - END_RECORD);
    if (end < 0 || end + END_RECORD + uint16(tail, end + 20) != tail.length()) {
      throw new IOException("the file is cut short: its zip directory is missing");
    }
    int start = end - uint16(tail, end + 12) - (uint16(tail, end + 14) << 16);
    // A zip64 directory is followed by two more records.
    start -= tail.startsWith("PK\6\7", end - 20) ? 76 : 0;
    String directory = start < 0 || start > end ? "" : tail.substring(start, end);
    boolean whole = uint16(tail, end + 10) == names.size();
    for (String name : names) {
      whole &= directory.contains(name);
    }
    if (!whole) {
      throw new ZipException("its entries differ from its zip directory");
    }
  }

  private static int uint16(String bytes, int position) {
    return bytes.charAt(position) | bytes.charAt(position + 1) << 8;
  }
}
