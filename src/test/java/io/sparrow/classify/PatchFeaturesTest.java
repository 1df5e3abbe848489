package io.sparrow.classify;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.coding.Lasso;
import io.sparrow.coding.Preparation;
import io.sparrow.io.archive.Archive;
import io.sparrow.learning.Jsdl;
import io.sparrow.learning.KSvd;
import io.sparrow.learning.Online;
import io.sparrow.learning.SimCo;
import io.sparrow.linalg.Matrix;
import io.sparrow.testing.Allocation;
import io.sparrow.testing.Matrices;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class PatchFeaturesTest {
  private static final ImageShape SHAPE = ImageShape.of(9, 11);
  private static final Samples TRAIN = Samples.stripes(1, 60, SHAPE);
  private static final Samples TEST = Samples.stripes(2, 60, SHAPE);

  private static PatchFeatures.Builder small(ImageShape shape) {
    return PatchFeatures.builder(shape).atoms(8).grids(2).samples(400);
  }

  private static KSvd ksvd() {
    return KSvd.builder().atoms(6).sparsity(2).iterations(2).build();
  }

  @Test
  void featuresAreThoseOfTheDefinition() throws IOException {
    Random random = new Random(3);
    for (int trial = 0; trial < 12; trial++) {
      ImageShape shape = ImageShape.of(5 + random.nextInt(6), 5 + random.nextInt(6), 1 + trial % 3);
      PatchFeatures.Builder builder =
          small(shape)
              .patchSize(2 + random.nextInt(3))
              .patchStride(1 + random.nextInt(2))
              .power(1 + random.nextInt(3))
              .grids(1, 2 + random.nextInt(5));
      if (trial % 4 > 0) {
        builder.learner(ksvd());
      }
      if (trial % 4 == 2) {
        builder.learnersCoder();
      } else if (trial % 4 == 3) {
        builder.coder(atoms -> Lasso.builder(atoms).lambda(0.2).build());
      }
      Matrix images = Matrices.gaussian(random, 12, shape.dimension());
      FeatureMap map = builder.build().fit(images.rowRange(0, 10));
      Archive file = Archive.read(new ByteArrayInputStream(bytes(map)));
      assertEquals(trial % 4 > 0 ? 1 : 0, file.integer("signed"));
      double[] squares =
          Arrays.stream(map.apply(images).row(11)).map(root -> root * root).toArray();
      assertArrayEquals(pooled(file, map, images.row(11)), squares, 1e-4, map.toString());
    }
  }

  /** What docs/patch-features.md says, from the entries of the file. */
  private static double[] pooled(Archive file, FeatureMap map, double[] image) throws IOException {
    int size = file.integer("patch_size");
    int stride = file.integer("patch_stride");
    int down = (map.shape().height() - size) / stride + 1;
    int across = (map.shape().width() - size) / stride + 1;
    List<double[]> responses = new ArrayList<>();
    for (int i = 0; i < down * across; i++) {
      double[] patch = patch(file, image, i / across * stride, i % across * stride);
      responses.add(responses(file, map, patch));
    }
    DoubleStream.Builder features = DoubleStream.builder();
    for (int side : file.ints("grids")) {
      int rows = Math.min(side, down);
      int columns = Math.min(side, across);
      for (int cell = 0; cell < rows * columns; cell++) {
        for (int k = 0; k < responses.get(0).length; k++) {
          double sum = 0;
          double total = 0;
          for (int i = 0; i < down * across; i++) {
            double weight =
                share(i / across, down, cell / columns, rows)
                    * share(i % across, across, cell % columns, columns);
            sum += weight * responses.get(i)[k];
            total += weight;
          }
          features.add(sum / total);
        }
      }
    }
    return features.build().toArray();
  }

  private static double share(int patch, int patches, int cell, int cells) {
    double distance = (patch + 0.5) / patches * cells - (cell + 0.5);
    boolean outward = cell == 0 && distance < 0 || cell == cells - 1 && distance > 0;
    return outward ? 1 : Math.max(0, 1 - Math.abs(distance));
  }

  private static double[] patch(Archive file, double[] image, int top, int left)
      throws IOException {
    int channels = file.integer("channels");
    int span = file.integer("patch_size") * channels;
    double[] patch = new double[file.integer("patch_size") * span];
    for (int i = 0; i < patch.length; i++) {
      double value = image[((top + i / span) * file.integer("width") + left) * channels + i % span];
      value = (value - file.number("black")) / (file.number("white") - file.number("black"));
      patch[i] = Math.copySign(Math.pow(Math.abs(value), file.integer("power")), value);
    }
    double mean = Arrays.stream(patch).average().orElseThrow();
    double variance = Arrays.stream(patch).map(v -> (v - mean) * (v - mean)).sum() / patch.length;
    double[] centre = file.doubles("patch_mean");
    Arrays.setAll(patch, i -> (patch[i] - mean) / Math.sqrt(variance + 0.1) - centre[i]);
    return Matrices.product(Matrix.ofRows(patch), file.matrix("whitening")).row(0);
  }

  private static double[] responses(Archive file, FeatureMap map, double[] patch)
      throws IOException {
    Matrix signal = Matrix.ofRows(patch);
    Matrix atoms = Preparation.none().unitNorm().apply(map.model().dictionary().atoms());
    double[] code =
        file.integer("thresholded") == 1
            ? Matrices.product(signal, atoms.transpose()).row(0)
            : map.model().coder().encode(signal).toDense().row(0);
    double threshold = file.number("threshold");
    double[] responses = new double[code.length * (1 + file.integer("signed"))];
    Arrays.setAll(
        responses,
        k -> Math.max(0, (k < code.length ? 1 : -1) * code[k % code.length] - threshold));
    return responses;
  }

  @Test
  void whiteningGivesPatchesUnitVariance() throws IOException {
    // Images of one patch are their own sample. Removing the mean leaves 8 of 9 directions.
    ImageShape shape = ImageShape.of(3, 3);
    Matrix images = Samples.clouds(1, 300, 9, 3, 0.5).signals();
    FeatureMap map = small(shape).whiteningFloor(1e-6).build().fit(images);
    Archive file = Archive.read(new ByteArrayInputStream(bytes(map)));
    Matrix whitened = Matrix.zeros(300, 9);
    for (int row = 0; row < 300; row++) {
      Matrix.ofRows(patch(file, images.row(row), 0, 0)).copyInto(whitened.rowRange(row, row + 1));
    }
    Matrix covariance = Matrices.product(whitened.transpose(), whitened);
    for (int i = 0; i < 81; i++) {
      assertEquals((i / 9 == i % 9 ? 1 : 0) - 1 / 9.0, covariance.get(i / 9, i % 9) / 300, 1e-3);
    }
  }

  @Test
  void theOrderOfChannelsAndTheScaleOfPixelsChangeNothing() {
    ImageShape colour = ImageShape.of(6, 7, 3);
    Matrix images = Matrices.gaussian(new Random(1), 10, 126);
    Matrix planes = Matrix.zeros(10, 126);
    Arrays.setAll(planes.array(), i -> images.get(i / 126, i % 42 * 3 + i % 126 / 42));
    Matrix expected = small(colour).build().fit(images).apply(images);
    assertClose(expected, small(colour.channelsFirst()).build().fit(planes).apply(planes), 0);
    for (double scale : new double[] {256, 0x1p-400, 0x1p400}) {
      Matrix scaled = Matrices.scaled(scale, images);
      assertClose(expected, small(colour).build().fit(scaled).apply(scaled), 0);
    }
  }

  @Test
  void strayValuesDoNotSetTheRange() throws IOException {
    Matrix images = TRAIN.signals().copy();
    Arrays.setAll(images.array(), i -> Math.max(-1, Math.min(1, images.array()[i])));
    images.set(3, 3, 1.5);
    assertRange(-1, 1.5, images);
    images.set(7, 40, 65535);
    assertRange(-1, 1.5, images);
    Classifier classifier = pipeline(small(SHAPE)).build().fit(images, TRAIN.labels());
    assertEquals(1, TEST.accuracy(classifier), 0.05);
    for (int row = 0; row < images.rows(); row++) {
      images.set(row, 50, 1e6);
    }
    assertRange(-1, 1.5, images);
    Arrays.fill(images.array(), 0, SHAPE.dimension(), -9999);
    assertRange(-1, 1.5, images);
  }

  @Test
  void loneDotsOnAFlatGroundSetTheRange() throws IOException {
    Matrix dots = Matrix.zeros(60, SHAPE.dimension());
    for (int row = 0; row < dots.rows(); row++) {
      dots.set(row, row, 200 + row);
    }
    assertRange(0, 259, dots);
  }

  private static void assertRange(double black, double white, Matrix images) throws IOException {
    Archive file = Archive.read(new ByteArrayInputStream(bytes(small(SHAPE).build().fit(images))));
    assertEquals(List.of(black, white), List.of(file.number("black"), file.number("white")));
  }

  @Test
  void anImageGetsTheSameBitsAloneInABatchAndAfterALoadWithoutAllocating() throws IOException {
    for (PatchFeatures.Builder builder :
        List.of(small(SHAPE), small(SHAPE).learner(ksvd()).learnersCoder())) {
      FeatureMap map = builder.build().fit(TRAIN.signals());
      assertArrayEquals(
          bytes(map), bytes(builder.build().toBuilder().build().fit(TRAIN.signals())));
      FeatureMap loaded = FeatureMap.load(new ByteArrayInputStream(bytes(map)));
      Matrix batch = map.apply(TEST.signals(), Samples.THREADS);
      FeatureMap.Workspace workspace = loaded.newWorkspace();
      double[] alone = new double[2 + loaded.featureCount()];
      Runnable apply = () -> loaded.applyInto(TEST.signals().array(), 50 * 99, workspace, alone, 2);
      Allocation.assertNoneOnceWarm(apply);
      assertArrayEquals(batch.row(50), Arrays.copyOfRange(alone, 2, alone.length));
      assertRefused("another map's", () -> map.applyInto(new double[99], 0, workspace, alone, 0));
    }
  }

  @Test
  void everyLearnerTellsStripesApartWherePixelsCannot() {
    assertTrue(TEST.accuracy(TRAIN.fit(LinearSvm.builder().build())) < 0.7);
    for (var learner :
        List.of(
            ksvd(),
            SimCo.builder().atoms(6).sparsity(1).iterations(2).build(),
            Online.builder().atoms(6).iterations(1).build(),
            Jsdl.builder().atoms(6).build())) {
      Pipeline.Builder pipeline = pipeline(small(SHAPE).learner(learner).learnersCoder());
      assertEquals(1, TEST.accuracy(TRAIN.fit(pipeline.build())), 0.05, learner.toString());
    }
  }

  private static Pipeline.Builder pipeline(PatchFeatures.Builder features) {
    return Pipeline.builder().features(features.build()).classifier(LinearSvm.builder().build());
  }

  @Test
  void aStackIsItsStepsOneAfterAnotherAndLoadsWithOneCall() throws IOException {
    Jsdl jsdl = Jsdl.builder().atoms(6).build();
    Pipeline stack = pipeline(small(SHAPE)).learner(jsdl).build();
    byte[] saved = Samples.bytes(stack.fit(TRAIN.signals(), TRAIN.labels(), Samples.THREADS));
    Classifier loaded = Classifier.load(new ByteArrayInputStream(saved));
    assertArrayEquals(saved, Samples.bytes(loaded));

    FeatureMap map = small(SHAPE).build().fit(TRAIN.signals());
    assertArrayEquals(bytes(map), bytes(loaded.features().orElseThrow()));
    assertArrayEquals(saved, Samples.bytes(TRAIN.fit(stack.toBuilder().featureMap(map).build())));
    Classifier onFeatures =
        Pipeline.builder()
            .learner(jsdl)
            .classifier(LinearSvm.builder().build())
            .build()
            .fit(map.apply(TRAIN.signals()), TRAIN.labels());
    assertClose(Samples.saved(onFeatures, "weights"), Samples.saved(loaded, "weights"), 0);
    assertEquals(1, TEST.accuracy(loaded), 0.05);

    Classifier.Workspace workspace = loaded.newWorkspace();
    Allocation.assertNoneOnceWarm(() -> loaded.predict(TEST.signals().array(), 99, workspace));
  }

  @Test
  void crossValidationLearnsFeaturesAndMakesCopiesInsideEachFold() {
    Pipeline pipeline = pipeline(small(SHAPE)).copies(Copies.of(SHAPE).shifted(1)).build();
    Samples noise = new Samples(Matrices.gaussian(new Random(4), 60, 99), TRAIN.labels());
    int[] foldOf = Folds.deal(noise.labels(), 2, 0);
    double expected = 0;
    for (int fold = 0; fold < 2; fold++) {
      int heldOut = fold;
      Classifier classifier = noise.where(row -> foldOf[row] != heldOut).fit(pipeline);
      expected += noise.where(row -> foldOf[row] == heldOut).accuracy(classifier) / 2;
    }
    List<CrossValidation.Score> scores =
        CrossValidation.builder(pipeline)
            .folds(2)
            .costs(0.01, 4)
            .build()
            .run(noise.signals(), noise.labels());
    assertEquals(expected, scores.get(1).accuracy(), 1e-12);
    assertEquals(0.01, ((LinearSvm) scores.get(0).classifier()).c());
  }

  @Test
  void imagesFarFromTheTrainingRangeGiveFiniteFeatures() {
    FeatureMap map = small(SHAPE).power(16).build().fit(TRAIN.signals());
    for (double scale : new double[] {0, 1e-300, 1e140}) {
      double[] features = map.apply(Matrices.scaled(scale, TEST.signals().rowRange(0, 2))).array();
      assertTrue(Arrays.stream(features).allMatch(Double::isFinite), "scale " + scale);
    }
  }

  @Test
  void misuseIsRefused() throws IOException {
    assertRefused("patchSize is 10, expected 2 to 9", () -> small(SHAPE).patchSize(10).build());
    assertRefused("power is 17", () -> small(SHAPE).power(17).build());
    assertRefused("grids is 0", () -> small(SHAPE).grids(2, 0));
    assertRefused("entries", () -> ImageShape.of(50_000, 50_000));
    PatchFeatures features = small(SHAPE).build();
    assertRefused("99, for images of 9 x 11", () -> features.fit(Matrix.zeros(3, 100)));
    assertRefused("flat", () -> features.fit(Matrix.zeros(3, 99)));
    Matrix broken = TRAIN.signals().copy();
    broken.set(7, 4, Double.NaN);
    assertRefused("row 7, column 4", () -> features.fit(broken));
    assertRefused("row 7, column 4", () -> features.fit(TRAIN.signals()).apply(broken));
    byte[] other = Samples.bytes(TRAIN.fit(NearestNeighbour.create()));
    assertThrows(IOException.class, () -> FeatureMap.load(new ByteArrayInputStream(other)));
  }

  private static byte[] bytes(FeatureMap map) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    map.save(out);
    return out.toByteArray();
  }
}
