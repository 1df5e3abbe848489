package io.sparrow.classify.baselines;

import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.check.Require;
import java.io.IOException;

/** The class of each stored signal, in a file. */
final class SavedClasses {
  private SavedClasses() {}

  static int[] load(Archive archive, String entry, int signals, int classes) throws IOException {
    int[] classOf = archive.ints(entry);
    Require.equal("the length of " + entry, classOf.length, signals);
    for (int number : classOf) {
      Require.between("a class number", number, 0, classes - 1);
    }
    return classOf;
  }
}
