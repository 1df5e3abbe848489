package io.sparrow.testing;

import java.nio.file.Files;
import java.nio.file.Path;

/** The folder of public data sets, for tests tagged "data". */
public final class PublicData {
  private PublicData() {}

  /** Finds a file or folder, such as "set12/house.png". Its absence fails the test. */
  public static Path path(String relative) {
    Path path = Path.of(System.getProperty("sparrow.data", ""), relative);
    if (!Files.exists(path)) {
      throw new IllegalStateException(path + " is missing; set -Dsparrow.data to the data folder");
    }
    return path;
  }
}
