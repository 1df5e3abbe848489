package io.sparrow.io.archive;

import io.sparrow.io.file.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;

/**
 * A zip stream that checks the directory at its end. ZipInputStream never looks there, so it takes
 * an archive that is cut between entries, or has a damaged name, for a whole one.
 */
final class ZipInput extends ZipInputStream {
  private static final int END_RECORD = 22;
  private static final int MAX_DIRECTORY = 1 << 20;

  private static final int LOCAL_HEADER = 30;
  private static final int SIZES_FOLLOW = 8;
  private static final int ZIP64_FIELD = 20;

  private final List<String> passed = new ArrayList<>();
  private ZipEntry entry;

  /** Closing this leaves the source open. */
  ZipInput(InputStream source) {
    super(source, StandardCharsets.ISO_8859_1);
  }

  /**
   * False for what Python writes to a pipe. There the sizes follow each entry, which ZipInputStream
   * takes only if they have 32 bits and the entry is deflated.
   */
  static boolean canRead(InputFile in) throws IOException {
    ByteBuffer header = in.peekBytes(LOCAL_HEADER);
    return header.limit() < LOCAL_HEADER
        || (header.getChar(6) & SIZES_FOLLOW) == 0
        || (header.getChar(8) == ZipEntry.DEFLATED && header.getChar(28) < ZIP64_FIELD);
  }

  /** Moves to the next entry and returns its name, or null at the end of a sound archive. */
  String next() throws IOException {
    if (entry != null) {
      closeEntry();
      passed.add(entry.getName());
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

  /** Looking for one more entry has used up 30 bytes of the directory, short of its first name. */
  private void checkDirectory() throws IOException {
    String rest = new String(in.readNBytes(MAX_DIRECTORY), StandardCharsets.ISO_8859_1);
    int end = rest.lastIndexOf("PK\5\6", rest.length() - END_RECORD);
    if (end < 0 || end + END_RECORD + uint16(rest, end + 20) != rest.length()) {
      throw new IOException("the file is cut short or corrupt: its zip directory is missing");
    }
    boolean whole = uint16(rest, end + 10) == passed.size();
    for (String name : passed) {
      byte[] utf8 = name.getBytes(StandardCharsets.UTF_8);
      whole &= rest.contains(name) || rest.contains(new String(utf8, StandardCharsets.ISO_8859_1));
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
