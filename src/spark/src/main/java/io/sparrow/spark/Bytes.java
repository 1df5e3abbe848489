package io.sparrow.spark;

import io.sparrow.coding.Model;
import io.sparrow.learning.OnlineStatistics;
import io.sparrow.learning.Summary;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Sparrow's objects travel between machines in their file formats. */
final class Bytes {
  /** The {@code save} method of any of them. */
  interface Saver {
    void save(OutputStream out) throws IOException;
  }

  private Bytes() {}

  static byte[] of(Saver saver) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    saver.save(out);
    return out.toByteArray();
  }

  static Summary summary(byte[] bytes) throws IOException {
    return Summary.load(new ByteArrayInputStream(bytes));
  }

  static OnlineStatistics statistics(byte[] bytes) throws IOException {
    return OnlineStatistics.load(new ByteArrayInputStream(bytes));
  }

  static Model model(byte[] bytes) throws IOException {
    return Model.load(new ByteArrayInputStream(bytes));
  }
}
