package io.sparrow.image;

import static io.sparrow.image.Pictures.assertSamePixels;
import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.linalg.Matrix;
import io.sparrow.testing.Matrices;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PatchesTest {
  @ParameterizedTest
  @CsvSource({"8, 8, 1, 1", "8, 9, 1, 2", "10, 10, 1, 9", "11, 11, 2, 9"})
  void onesComeBackAsOnes(int height, int width, int stride, int count) {
    Image ones = Pictures.flat(1, height, width);
    Patches patches = Patches.of(ones, 8, stride);
    assertEquals(count, patches.count());
    assertSamePixels(ones, patches.assemble(patches.cut()), 0);
  }

  @Test
  void patchesListPixelsRowByRowWithChannelsSideBySide() {
    Matrix red = Matrix.ofRows(new double[] {1, 2, 3}, new double[] {4, 5, 6});
    Image image = Image.of(255, red, Matrices.scaled(10, red), Matrices.scaled(100, red));
    assertClose(
        Matrix.ofRows(
            new double[] {1, 10, 100, 2, 20, 200, 4, 40, 400, 5, 50, 500},
            new double[] {2, 20, 200, 3, 30, 300, 5, 50, 500, 6, 60, 600}),
        Patches.of(image, 2, 2).cut(),
        0);
  }

  @Test
  void overlapsAreAveraged() {
    Matrix patches = Matrix.ofRows(new double[] {1, 2, 3, 4}, new double[] {10, 20, 30, 40});
    assertClose(
        Matrix.ofRows(new double[] {1, 6, 20}, new double[] {3, 17, 40}),
        Patches.of(Pictures.flat(Double.NaN, 2, 3), 2, 1).assemble(patches).channel(0),
        0);
  }

  @Test
  void anyShapeComesBackAndOnlyNeighbouringTilesOverlap() {
    Random random = new Random(1);
    for (int trial = 0; trial < 100; trial++) {
      int size = 1 + random.nextInt(8);
      Image image =
          Pictures.gaussian(
              random, size + random.nextInt(40), size + random.nextInt(40), 1 + trial % 2 * 2);
      Patches patches = Patches.of(image, size, 1 + random.nextInt(size));
      assertSamePixels(image, patches.assemble(patches.cut()), 1e-13);

      int length = patches.tileLength();
      for (int first = 2 * length; first < patches.count(); first += length) {
        assertTrue(patches.top(first) >= patches.top(first - length - 1) + size);
      }
    }
  }

  @Test
  void samplesAreSeededDistinctAndSpreadOut() {
    double[] positions = IntStream.range(0, 400).asDoubleStream().toArray();
    Patches pixels = Patches.of(Image.grey(Matrix.wrap(positions, 20, 20)), 1, 1);
    double[] sample = pixels.sample(40, 7).array();
    assertArrayEquals(sample, pixels.sample(40, 7).array());
    assertFalse(Arrays.equals(sample, pixels.sample(40, 8).array()));
    assertEquals(40, Arrays.stream(sample).map(at -> Math.floor(at / 10)).distinct().count());
    assertArrayEquals(positions, Arrays.stream(pixels.sample(999, 7).array()).sorted().toArray());
  }

  @Test
  void misuseIsNamed() {
    Image image = Pictures.flat(1, 7, 20);
    assertRefused(
        "20 x 7 grey image, expected at least one patch of 8 x 8", () -> Patches.of(image, 8, 1));
    assertRefused("stride is 5, expected 1 to 4", () -> Patches.of(image, 4, 5));
    assertRefused("expected 14 x 49", () -> Patches.of(image, 7, 1).assemble(Matrix.zeros(1, 49)));
  }
}
