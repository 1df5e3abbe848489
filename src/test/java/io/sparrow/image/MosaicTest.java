package io.sparrow.image;

import static io.sparrow.testing.Matrices.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sparrow.coding.Dictionary;
import io.sparrow.linalg.Matrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MosaicTest {
  @Test
  void eachAtomIsStretchedAroundMidGreyInItsOwnTile() {
    Matrix atoms =
        Matrix.ofRows(new double[] {2, -2, 0, 1}, new double[4], new double[] {0, 0, -1e-9, 0});
    Matrix mosaic = Mosaic.of(Dictionary.of(atoms)).channel(0);
    double[][] shades = {
      {255, 0, 127.5, 127.5},
      {127.5, 191.25, 127.5, 127.5},
      {127.5, 127.5, 0, 0},
      {0, 127.5, 0, 0}
    };
    int[] starts = {1, 129, 258, 386};
    for (int y = 0; y < 4; y++) {
      for (int x = 0; x < 4; x++) {
        assertEquals(shades[y][x], mosaic.get(starts[y], starts[x]));
        assertEquals(shades[y][x], mosaic.get(starts[y] + 127, starts[x] + 127));
      }
    }
    assertEquals(0, mosaic.get(1, 257));
  }

  @Test
  void colourAtomsHoldTheirChannelsSideBySide() {
    Image mosaic = Mosaic.of(Dictionary.of(Matrix.ofRows(new double[] {1, 0, -1, 0, 1, 0})), 2, 1);
    assertEquals("514 x 258 colour image", mosaic.toString());
    assertEquals(255, mosaic.channel(0).get(1, 1));
    assertEquals(0, mosaic.channel(2).get(1, 1));
    assertEquals(255, mosaic.channel(1).get(1, 300));
  }

  @ParameterizedTest
  @CsvSource({
    "256, 64, 529 x 529 grey image",
    "256, 192, 529 x 529 colour image",
    "6, 10, 508 x 255 grey image",
    "1, 1, 514 x 514 grey image",
    "900, 784, 871 x 871 grey image"
  })
  void theShapeFollowsFromTheLength(int atoms, int dimension, String shape) {
    assertEquals(shape, Mosaic.of(Dictionary.of(Matrix.zeros(atoms, dimension))).toString());
  }

  @Test
  void aShapeThatDoesNotFitIsRefused() {
    Dictionary dictionary = Dictionary.of(Matrix.zeros(2, 10));
    assertRefused("is 10, expected 6 or 18 for 2 x 3 pixels", () -> Mosaic.of(dictionary, 2, 3));
  }
}
