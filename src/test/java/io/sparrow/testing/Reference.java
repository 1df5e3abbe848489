package io.sparrow.testing;

import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Answers from scikit-learn and SciPy, by file (without .npz) and array. Each is a fresh copy. */
public final class Reference {
  private Reference() {}

  public static Matrix matrix(String file, String name) {
    return get(file, archive -> archive.matrix(name));
  }

  public static double[] doubles(String file, String name) {
    return get(file, archive -> archive.doubles(name));
  }

  public static int[] ints(String file, String name) {
    return get(file, archive -> archive.ints(name));
  }

  public static double number(String file, String name) {
    return get(file, archive -> archive.number(name));
  }

  private interface Getter<T> {
    T from(Archive archive) throws IOException;
  }

  private static <T> T get(String file, Getter<T> getter) {
    try (InputStream in = Reference.class.getResourceAsStream("/reference/" + file + ".npz")) {
      return getter.from(Archive.readArrays(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
