package io.sparrow.learning.online;

import io.sparrow.coding.Model;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Models are alike where they save the same bytes. */
final class ModelBytes {
  private ModelBytes() {}

  static byte[] of(Model model) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      model.save(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
