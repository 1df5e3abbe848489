package io.sparrow.coding;

import io.sparrow.io.internal.Archive;
import io.sparrow.linalg.internal.Require;
import java.io.IOException;

/** Turns the name and the settings in a model file back into a coder. */
final class SavedCoders {
  private SavedCoders() {}

  static Coder load(Dictionary dictionary, Archive archive) throws IOException {
    String name = archive.text("coder");
    return switch (name) {
      case Omp.NAME -> Omp.load(dictionary, archive);
      case Ormp.NAME -> Ormp.builder(dictionary).load(archive).build();
      case SubspacePursuit.NAME -> SubspacePursuit.builder(dictionary).load(archive).build();
      case LinearEncoder.NAME -> LinearEncoder.load(dictionary, archive);
      case Lasso.NAME -> Lasso.load(dictionary, archive);
      default -> throw Require.failure("the coder", name, "one that this version knows");
    };
  }
}
