package io.sparrow.classify;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sparrow.linalg.Matrix;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CopiesTest {
  /** The nearest neighbour keeps all that it was trained on. */
  private static Classifier neighbours(Copies copies, Labels labels, double[]... images) {
    return Pipeline.builder()
        .copies(copies)
        .classifier(NearestNeighbour.create())
        .build()
        .fit(Matrix.ofRows(images), labels);
  }

  private static Matrix copiesOf(Copies copies, double... image) {
    return Samples.saved(neighbours(copies, Labels.of(0), image), "neighbours");
  }

  @Test
  void aShiftRepeatsTheEdge() {
    Matrix expected =
        Matrix.ofRows(
            new double[] {1, 2, 3, 4, 5, 6},
            new double[] {4, 5, 6, 4, 5, 6},
            new double[] {2, 3, 3, 5, 6, 6},
            new double[] {1, 2, 3, 1, 2, 3},
            new double[] {1, 1, 2, 4, 4, 5});
    assertClose(expected, copiesOf(Copies.of(ImageShape.of(2, 3)).shifted(1), 1, 2, 3, 4, 5, 6), 0);
  }

  @Test
  void aQuarterTurnGoesAnticlockwiseInEveryChannel() {
    ImageShape shape = ImageShape.of(2, 2, 2);
    double[] image = {1, 2, 3, 4, 5, 6, 7, 8};
    assertArrayEquals(
        new double[] {3, 4, 7, 8, 1, 2, 5, 6},
        copiesOf(Copies.of(shape).turned(90), image).row(1),
        1e-12);
    assertArrayEquals(
        new double[] {2, 4, 1, 3, 6, 8, 5, 7},
        copiesOf(Copies.of(shape.channelsFirst()).turned(90), image).row(1),
        1e-12);
  }

  @Test
  void anyTurnOfARampIsARamp() {
    double[] ramp = IntStream.range(0, 49).mapToDouble(i -> i % 7 - 3).toArray();
    double[] turned = copiesOf(Copies.of(ImageShape.of(7, 7)).turned(30), ramp).row(1);
    for (int y = -2; y <= 2; y++) {
      for (int x = -2; x <= 2; x++) {
        assertEquals(Math.sqrt(0.75) * x - 0.5 * y, turned[(y + 3) * 7 + x + 3], 1e-12);
      }
    }
  }

  @Test
  void aCopyKeepsItsLabel() {
    Copies copies = Copies.of(ImageShape.of(2, 2)).turned(90, 180);
    Classifier classifier =
        neighbours(
            copies, Labels.of("dot", "bar"), new double[] {3, 0, 0, 0}, new double[] {0, 0, 2, 2});
    Matrix others = Matrix.ofRows(new double[] {0, 0, 0, 3}, new double[] {2, 2, 0, 0});
    assertEquals(List.of("dot", "bar"), classifier.predict(others).toList());
  }

  @Test
  void copiesAndFeaturesHaveOneShape() {
    ImageShape square = ImageShape.of(6, 6);
    PatchFeatures features = PatchFeatures.builder(square).atoms(4).build();
    FeatureMap map = features.fit(Samples.stripes(1, 9, square).signals());
    Pipeline.Builder builder = Pipeline.builder().copies(Copies.of(ImageShape.of(4, 9)).shifted(1));
    assertRefused("copies is 4 x 9, expected 6 x 6", () -> builder.features(features).build());
    assertRefused("copies is 4 x 9, expected 6 x 6", () -> builder.featureMap(map).build());
  }

  @Test
  void misuseIsRefused() {
    Copies none = Copies.of(ImageShape.of(2, 3));
    assertRefused("shift is 2", () -> none.shifted(2));
    assertRefused("turn is NaN", () -> none.turned(Double.NaN));
    assertRefused("for images of 2 x 3", () -> copiesOf(none.shifted(1), 1, 2, 3, 4));
  }
}
