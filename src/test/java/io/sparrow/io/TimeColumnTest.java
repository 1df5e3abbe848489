package io.sparrow.io;

import static io.sparrow.io.Fixtures.assertRefused;
import static io.sparrow.io.Fixtures.assertRows;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimeColumnTest {
  private static final ReadOptions SERIES = ReadOptions.defaults().withTimeRecognised(true);

  @TempDir Path folder;

  private Path table(String text) throws IOException {
    return Files.writeString(folder.resolve("a.csv"), text);
  }

  @Test
  void theTimeIsNoChannel() throws IOException {
    for (String text :
        List.of(
            "time,a,b\n0.0,7,3\n0.5,2,9\n0.7,4,1\n",
            "t,a,b\n0,7,3\n1,2,9\n2,4,1\n",
            "# t a b\n0 7 3\n1 2 9\n2 4 1\n",
            "#time,a,b\n0,7,3\n1,2,9\n2,4,1\n",
            "a,b,Timestamp_ms\n7,3,1700000000000\n2,9,1700000000000\n4,1,1700000000020\n",
            "Time (s);a;b\n0,998;7;3\n1,002;2;9\n1,5;4;1\n",
            ",time,a,b\n0,0.1,7,3\n1,0.2,2,9\n2,0.3,4,1\n",
            ",a,b\n2024-01-01,7,3\n2024-01-02,2,9\n2024-01-03,4,1\n",
            "when,a,b\n2024-01-01T10:00:00Z,7,3\n2024-01-01T10:00:01.5Z,2,9\n2024-01-01T11:00:02+01:00,4,1\n",
            "2024-01-01 10:00:00,7,3\n2024-01-01 10:00:01,2,9\n2024-01-01 10:00:02,4,1\n",
            "Date,Time,a,b\n1 Jan,10:00,7,3\n1 Jan,10:01,2,9\n1 Jan,10:02,4,1\n",
            "T,b\n7,3\n2,9\n4,1\n")) {
      assertRows("[[7, 3], [2, 9], [4, 1]]", MatrixFiles.read(table(text), SERIES));
    }
    assertRows("[[20], [21]]", MatrixFiles.read(table("time,T\n0.1,20\n0.2,21\n"), SERIES));
    assertRows("[[0.1, 20]]", MatrixFiles.read(table("time,T\n0.1,20\n")));
  }

  @Test
  void aRowOfTotalsIsNoSample() throws IOException {
    for (String times : List.of("date,a\n2024-01-01,7\n2024-01-02,2\n", "t,a\n0.5,7\n0.6,2\n")) {
      Path file = table(times + "Total,9\n");
      assertRefused(file, "\"Total\" is not a time", () -> MatrixFiles.read(file, SERIES));
    }
  }

  @Test
  void aTimeThatFallsMustBeNamed() throws IOException {
    Path file = table("a,time\n7,0.9\n2,0.4\n");
    assertRefused(file, "does not rise", () -> MatrixFiles.read(file, SERIES));
    assertRows("[[7, 0.9], [2, 0.4]]", MatrixFiles.read(file, SERIES.withColumns("1-")));
    try (MatrixReader reader = MatrixReader.open(file, SERIES.withTimeColumn("time"))) {
      assertEquals(2, reader.read(Matrix.zeros(5, 1)));
      assertEquals(List.of("a"), reader.headings());
      assertEquals("time 0.4", reader.idName() + " " + reader.id(1));
    }
  }

  @Test
  void withoutHeadingsOnlyEvenStepsAreTime() throws IOException {
    Matrix series = Matrix.zeros(1500, 3);
    for (int row = 0; row < series.rows(); row++) {
      series.set(row, 0, Math.round(row / 0.36) / 1000.0);
      series.set(row, 1, Math.sin(row / 300.0));
      series.set(row, 2, row % 7);
    }
    Matrix channels = series.block(0, 1, 1500, 2).copy();
    for (String format : List.of("npy", "csv")) {
      Path file = folder.resolve("a." + format);
      for (Matrix saved : List.of(series, channels)) {
        MatrixFiles.write(file, saved);
        assertArrayEquals(channels.array(), MatrixFiles.read(file, SERIES).array(), format);
      }
      assertEquals(1, MatrixFiles.read(file, SERIES.withTimeColumn("2")).columns());
    }
  }
}
