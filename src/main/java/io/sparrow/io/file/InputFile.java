package io.sparrow.io.file;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** The content of a file, unzipped if it is gzipped, whose first bytes can be looked at. */
public final class InputFile extends BufferedInputStream {
  /** The most that deflate can shrink anything. */
  public static final int MAX_INFLATION = 1032;

  public static final String ZIP_MAGIC = "PK\3\4";
  private static final String GZIP_MAGIC = "\u001f\u008b";
  private static final int BUFFER = 1 << 16;

  /** No more bytes than this can be read. */
  public final long maxLength;

  /** Whether the content is a regular file's own bytes. */
  public final boolean seekable;

  private final List<Closeable> companions = new ArrayList<>();

  public InputFile(InputStream in, long maxLength, boolean seekable) {
    super(in, BUFFER);
    this.maxLength = maxLength;
    this.seekable = seekable;
  }

  /** Reads a caller's stream, which stays open when this is closed. */
  public static InputFile borrow(InputStream stream) {
    InputStream shielded =
        new FilterInputStream(stream) {
          @Override
          public void close() {}
        };
    return new InputFile(shielded, Long.MAX_VALUE, false);
  }

  /** Opens a file or a pipe. */
  public static InputFile open(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException("it is a folder, expected a file");
    }
    // The streams of Files seek, which a pipe cannot.
    boolean pipe = Files.exists(file) && !Files.isRegularFile(file);
    long size = pipe ? Long.MAX_VALUE : Files.size(file);
    InputStream in = pipe ? new FileInputStream(file.toFile()) : Files.newInputStream(file);
    InputFile input = new InputFile(in, size, !pipe);
    try {
      return input.startsWith(GZIP_MAGIC)
          ? new InputFile(
              new GZIPInputStream(input, BUFFER), pipe ? size : size * MAX_INFLATION, false)
          : input;
    } catch (IOException e) {
      input.close();
      throw e;
    }
  }

  /** Looks ahead, one character for each byte. */
  public String peek(int length) throws IOException {
    return new String(peekBytes(length).array(), StandardCharsets.ISO_8859_1);
  }

  /** Looks ahead at so many bytes, or at all that are left, as little-endian numbers. */
  public ByteBuffer peekBytes(int length) throws IOException {
    mark(length);
    byte[] start = readNBytes(length);
    reset();
    return ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Passes over bytes, which a pipe cannot do by seeking. */
  public void pass(long bytes) throws IOException {
    if (seekable) {
      skipNBytes(bytes);
      return;
    }
    for (long left = bytes; left > 0; left -= BUFFER) {
      int piece = (int) Math.min(left, BUFFER);
      if (readNBytes(piece).length < piece) {
        throw new EOFException();
      }
    }
  }

  /** Has a resource closed when this file is, and returns it. */
  public <T extends Closeable> T closeAlso(T resource) {
    companions.add(resource);
    return resource;
  }

  @Override
  public void close() throws IOException {
    for (Closeable companion : companions) {
      companion.close();
    }
    super.close();
  }

  /** Whether the next bytes are these. */
  public boolean startsWith(String magic) throws IOException {
    return peek(magic.length()).equals(magic);
  }
}
