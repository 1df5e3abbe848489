package io.sparrow.io.archive;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;

/**
 * A zip stream that checks the directory at its end. ZipInputStream never looks there, so it takes
 * an archive that is cut between entries, or has a damaged name, for a whole one.
 */
public final class ZipInput extends ZipInputStream {
  private static final int END_RECORD = 22;
  private static final int MAX_DIRECTORY = 1 << 20;

  /** The size of each entry that has been passed, by name. */
  public final Map<String, Long> sizes = new LinkedHashMap<>();

  private ZipEntry entry;

  /** Closing this leaves the source open. */
  public ZipInput(InputStream source) {
    super(source, StandardCharsets.ISO_8859_1);
  }

  /** Moves to the next entry and returns its name, or null at the end of a sound archive. */
  String next() throws IOException {
    if (entry != null) {
      closeEntry();
      sizes.put(entry.getName(), entry.getSize());
    }
    try {
      entry = getNextEntry();
    } catch (IllegalArgumentException e) {
      throw new ZipException("an entry's header is malformed");
    }
    if (entry == null) {
      checkDirectory();
    }
    return entry == null ? null : entry.getName();
  }

  /** Verifies and passes entries up to the one of this name, or to the end. */
  public void skipTo(String wanted) throws IOException {
    String name;
    do {
      name = next();
    } while (name != null && !name.equals(wanted));
  }

  /** Looking for one more entry has used up 30 bytes of the directory, short of its first name. */
  private void checkDirectory() throws IOException {
    String rest = new String(in.readNBytes(MAX_DIRECTORY), StandardCharsets.ISO_8859_1);
    int end = rest.lastIndexOf("PK\5\6", rest.length() - END_RECORD);
    if (end < 0 || end + END_RECORD + uint16(rest, end + 20) != rest.length()) {
      throw new IOException("the file is cut short or corrupt: its zip directory is missing");
    }
    boolean whole = uint16(rest, end + 10) == sizes.size();
    for (String name : sizes.keySet()) {
      whole &= rest.contains(name);
    }
    if (!whole) {
      throw new ZipException("its entries differ from its zip directory");
    }
  }

  @Override
  public void close() {
    inf.end();
  }

  private static int uint16(String bytes, int position) {
    return bytes.charAt(position) | bytes.charAt(position + 1) << 8;
  }
}
