package io.sparrow.learning.online;

import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.io.IOException;

/** Reads a matrix whose shape is known. */
final class SavedMatrix {
  private SavedMatrix() {}

  static Matrix read(Archive archive, String name, int rows, int columns) throws IOException {
    Matrix saved = archive.matrix(name);
    Require.shape(name, saved, rows, columns);
    Require.finite(name, saved);
    return saved;
  }
}
