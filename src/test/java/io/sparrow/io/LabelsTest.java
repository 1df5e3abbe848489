package io.sparrow.io;

import static io.sparrow.io.Fixtures.assertRefused;
import static io.sparrow.io.Fixtures.assertRows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabelsTest {
  private static final List<String> AWKWARD =
      List.of(
          "a,b",
          "=1+1",
          "+1",
          "-1",
          "@x",
          "007",
          "1.0",
          "1.10",
          "1e5",
          "'",
          "'007",
          "''=a",
          "'5",
          "say \"hi\"",
          "two\r\nlines",
          " padded ",
          "# note",
          "é😀",
          "NA",
          "\tx",
          "a b",
          "1:2");

  @TempDir Path folder;

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("labels.txt"), text);
  }

  private Path write(String name, List<String> labels) throws IOException {
    Path file = folder.resolve(name);
    try (LabelWriter writer = LabelWriter.create(file)) {
      for (String label : labels) {
        writer.append(label);
      }
      writer.commit();
    }
    return file;
  }

  @Test
  void writtenLabelsComeBackUnchanged() throws IOException {
    for (String name : List.of("a.csv", "a.txt", "a.npy", "a.csv.gz", "a.npy.gz")) {
      assertEquals(AWKWARD, MatrixFiles.readLabels(write(name, AWKWARD)), name);
      for (String label : AWKWARD) {
        List<String> twice = List.of(label, label);
        assertEquals(twice, MatrixFiles.readLabels(write(name, twice)), name);
      }
    }
  }

  @Test
  void textStaysTextAndIntegersStayIntegers() throws IOException {
    List<String> labels = List.of("=A1", "-x", "007", "1E5", "3/4", "SEPT2", "TRUE", "-1", "cat");
    assertEquals(
        List.of("'=A1", "'-x", "'007", "'1E5", "'3/4", "'SEPT2", "'TRUE", "-1", "cat"),
        Files.readAllLines(write("a.csv", labels)));
    Path integers = write("a.npy", List.of("-3", "9007199254740993"));
    assertTrue(Files.readString(integers, StandardCharsets.ISO_8859_1).contains("<i8"));
    assertEquals(List.of("-3", "9007199254740993"), MatrixFiles.readLabels(integers));
  }

  @Test
  void idsComeBackUnchanged() throws IOException {
    Path rows = folder.resolve("rows.csv");
    Path labels = folder.resolve("labels.tsv");
    try (MatrixWriter values = MatrixWriter.create(rows, 1);
        LabelWriter names = LabelWriter.create(labels)) {
      values.startWithIds("=time", List.of("residual"));
      names.startWithIds("=time");
      values.append(AWKWARD, Matrix.zeros(AWKWARD.size(), 1));
      values.commit();
      for (String text : AWKWARD) {
        names.append(text, text);
      }
      names.commit();
    }
    assertTrue(Files.readString(rows).startsWith("'=time,residual\n\"a,b\",0.0\n'=1+1,0.0\n"));
    try (MatrixReader reader =
        MatrixReader.open(rows, ReadOptions.defaults().withIdColumn("=time"))) {
      assertEquals(AWKWARD.size(), reader.read(Matrix.zeros(99, 1)));
      for (int row = 0; row < AWKWARD.size(); row++) {
        assertEquals(AWKWARD.get(row), reader.id(row));
      }
    }
    assertEquals(
        AWKWARD, MatrixFiles.readLabels(labels, ReadOptions.defaults().withLabelColumn("label")));
    Path npy = folder.resolve("a.npy");
    assertRefused(npy, ".csv", () -> LabelWriter.create(npy).startWithIds("id"));
  }

  @Test
  void textFilesOfEveryOrigin() throws IOException {
    for (String text :
        List.of(
            "1\n-1\n",
            "\ufefflabel\r\n+1\r\n\r\n-1.0\r\n",
            "# y\n1.000000000000000000e+00\n-1.000000000000000000e+00\n",
            ",0\n0,1\n1,-1\n",
            "\"\",\"x\"\n\"1\",1\n\"2\",-1\n",
            "+1 1:3\n-1 2:4\n")) {
      assertEquals(List.of("1", "-1"), MatrixFiles.readLabels(file(text)), text);
    }
    assertEquals(
        List.of("big cat", "a, b"), MatrixFiles.readLabels(file("class\nbig cat\na, b\n")));
    Path file = file("digit\n1\n2\n");
    assertRefused(file, "withHeader", () -> MatrixFiles.readLabels(file));
    assertRefused(file("id,label\n1,cat\n"), "withLabelColumn", () -> MatrixFiles.readLabels(file));
    ReadOptions second = ReadOptions.defaults().withLabelColumn("2");
    assertEquals(
        List.of("cat", "dog"), MatrixFiles.readLabels(file("a,label\n1.5,cat\n2,dog\n"), second));
    assertRows("[[1.5], [2]]", MatrixFiles.read(file, second));
    assertRefused(file("1.5,cat\n2,\n"), "line 2", () -> MatrixFiles.readLabels(file, second));
  }

  @Test
  void arraysOfEveryKind() throws IOException {
    Path file = folder.resolve("labels.npy");
    for (byte[] content :
        List.of(
            new byte[] {0, 0, 8, 1, 0, 0, 0, 2, 7, 42},
            Fixtures.npy(
                ">f4", false, "2, 1", ByteBuffer.allocate(8).putFloat(7).putFloat(42).array()),
            Fixtures.npy("|S2", false, "2,", new byte[] {'7', 0, '4', '2'}),
            Fixtures.npy(
                ">U2", false, "1, 2", "7\u000042".getBytes(Charset.forName("UTF-32BE"))))) {
      assertEquals(List.of("7", "42"), MatrixFiles.readLabels(Files.write(file, content)));
    }
    MatrixFiles.write(file, Matrix.ofRows(new double[] {0.5}));
    assertRefused(file, "0.5, expected a whole number", () -> MatrixFiles.readLabels(file));
    MatrixFiles.write(file, Matrix.identity(2));
    assertRefused(file, "one label each", () -> MatrixFiles.readLabels(file));
    assertEquals(
        List.of("0", "1"),
        MatrixFiles.readLabels(file, ReadOptions.defaults().withLabelColumn("2")));
  }
}
