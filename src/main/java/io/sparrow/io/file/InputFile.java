package io.sparrow.io.file;

import io.sparrow.io.array.ArrayInput;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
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

  public InputFile(InputStream in, long maxLength, boolean seekable) {
    super(in, BUFFER);
    this.maxLength = maxLength;
    this.seekable = seekable;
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
    mark(length);
    byte[] start = readNBytes(length);
    reset();
    return new String(start, StandardCharsets.ISO_8859_1);
  }

  /** Whether an .npy array, a zip or an IDX array comes next. */
  public boolean isBinary() throws IOException {
    return startsWith(ArrayInput.NPY_MAGIC) || startsWith(ZIP_MAGIC) || startsWith("\0\0");
  }

  /** Whether the next bytes are these. */
  public boolean startsWith(String magic) throws IOException {
    return peek(magic.length()).equals(magic);
  }
}
