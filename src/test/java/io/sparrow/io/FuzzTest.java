package io.sparrow.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.image.Image;
import io.sparrow.image.ImageFiles;
import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damaged files give a result or a one-line IOException, and never another exception. */
class FuzzTest {
  private static final int TRIALS = Integer.getInteger("sparrow.fuzz", 150);
  private static final String TOKENS = "0123456789,,;;..\t\n\n\r \"\"#:-e'()\0x";
  private static final Matrix VALUES =
      Matrix.wrap(new double[] {0, 7, 8.5, 0, 0, 0, 9, 0, 1}, 3, 3);
  private static final ReadOptions PLAIN = ReadOptions.defaults();

  @TempDir Path folder;

  private interface Parser {
    Object read(Path file) throws IOException;
  }

  private static String damage(String text, Random random) {
    StringBuilder damaged = new StringBuilder(text);
    for (int edits = 1 + random.nextInt(4); edits > 0 && !damaged.isEmpty(); edits--) {
      int at = random.nextInt(damaged.length());
      char token = TOKENS.charAt(random.nextInt(TOKENS.length()));
      switch (random.nextInt(7)) {
        case 0 -> damaged.setLength(at);
        case 1 -> damaged.delete(at, at + 1 + random.nextInt(6));
        case 2, 3 -> damaged.insert(at, token);
        case 4 -> damaged.setCharAt(at, (char) random.nextInt(256));
        default -> damaged.setCharAt(at, token);
      }
    }
    return damaged.toString();
  }

  private void fuzz(Path file, Parser... parsers) throws IOException {
    String whole = Files.readString(file, StandardCharsets.ISO_8859_1);
    Random random = new Random(whole.length());
    int refusals = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      String damaged = damage(whole, random);
      Files.delete(file); // overwriting makes some file systems wait for the disk
      Files.writeString(file, damaged, StandardCharsets.ISO_8859_1);
      for (Parser parser : parsers) {
        try {
          parser.read(file);
        } catch (IOException e) {
          refusals++;
          assertTrue(e.getMessage().startsWith(file + ": "), e.getMessage());
          assertEquals(1, e.getMessage().lines().count(), e.getMessage());
        } catch (RuntimeException e) {
          throw new AssertionError(damaged, e);
        }
      }
    }
    assertTrue(refusals > 0, file + " was never refused");
  }

  @Test
  void arrays() throws IOException {
    for (String format : List.of("npy", "idx", "svm")) {
      Path file = folder.resolve("a." + format);
      MatrixFiles.write(file, VALUES);
      fuzz(file, MatrixFiles::read, MatrixFiles::readLabels, ImageFiles::read);
    }
    Path file = folder.resolve("b.npy");
    fuzz(Files.write(file, Fixtures.npy(">i2", true, "2, 2, 3", new byte[24])), MatrixFiles::read);
    fuzz(
        Files.write(file, Fixtures.npy("<U2", false, "3,", new byte[24])), MatrixFiles::readLabels);
  }

  @Test
  void checksummedFilesNeverGiveWrongValues() throws IOException {
    for (String format : List.of("npz", "npy.gz")) {
      Path file = folder.resolve("a." + format);
      MatrixFiles.write(file, VALUES);
      fuzz(
          file,
          damaged -> same(MatrixFiles.read(damaged, PLAIN.withDelimiter(',').withColumns("1-3"))));
    }
    Archive archive = Archive.create("test");
    archive.put("atoms", VALUES);
    archive.save(folder.resolve("model.npz"));
    fuzz(folder.resolve("model.npz"), Archive::read);
  }

  private static Matrix same(Matrix matrix) {
    assertTrue(Arrays.equals(VALUES.array(), matrix.array()));
    return matrix;
  }

  @Test
  void tables() throws IOException {
    for (String text :
        List.of(
            "Title\n,a,\"b\"\n0,1.5,2e3\n1,,\"1,234.5\"\n",
            "\"x\" \"y\"\n\"1\" 1,5 2\n# c\n\"2\" NA 7\n",
            "0;1\n1,5;2\n",
            "label\n1\n")) {
      fuzz(
          Files.writeString(folder.resolve("a.csv"), text),
          MatrixFiles::read,
          MatrixFiles::readLabels,
          file -> MatrixFiles.read(file, PLAIN.withMissing(true).withIdColumn("1")),
          file -> MatrixFiles.read(file, PLAIN.withHeader(true).withIndexColumn(true)),
          file -> MatrixFiles.read(file, PLAIN.withHeader(false).withColumns("2-")));
    }
  }

  @Test
  void images() throws IOException {
    for (String format : List.of("pgm", "ppm", "png")) {
      Path file = folder.resolve("a." + format);
      ImageFiles.write(file, Image.of(999, VALUES));
      fuzz(file, ImageFiles::read);
    }
    fuzz(
        Files.writeString(folder.resolve("b.pgm"), "P2 # c\n2 2 15\n0 1\n14 15\n"),
        ImageFiles::read);
  }
}
