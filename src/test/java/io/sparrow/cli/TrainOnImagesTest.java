package io.sparrow.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.classify.Copies;
import io.sparrow.classify.CrossValidation;
import io.sparrow.classify.ImageShape;
import io.sparrow.classify.LinearSvm;
import io.sparrow.classify.PatchFeatures;
import io.sparrow.classify.Pipeline;
import io.sparrow.classify.Samples;
import io.sparrow.learning.Jsdl;
import io.sparrow.learning.KSvd;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrainOnImagesTest extends CommandTestBase {
  private static final String TRAIN = "train x.npy --labels y.txt -o actual.npz --threads 3 ";
  private static final ImageShape SQUARE = ImageShape.of(8, 8);

  private Samples samples;

  private void writeImages(ImageShape shape) throws IOException {
    samples = Samples.stripes(1, 30, shape);
    write("x.npy", samples.signals());
    write("y.txt", String.join("\n", samples.labels().toList()));
  }

  private static Pipeline.Builder with(PatchFeatures.Builder features) {
    return Pipeline.builder().features(features.build()).classifier(LinearSvm.builder().build());
  }

  private Run assertTrains(String flags, Pipeline.Builder expected) throws IOException {
    Run run = ok(TRAIN + flags);
    expected.build().fit(samples.signals(), samples.labels()).save(file("expected.npz"));
    assertSameBytes("expected.npz", "actual.npz");
    assertTrue(ok("predict actual.npz x.npy --labels y.txt").number("accuracy") > 0.8, flags);
    return run;
  }

  @Test
  void theFlagAloneIsEnoughForSquareImages() throws IOException {
    writeImages(SQUARE);
    Run run = assertTrains("--features patches", with(PatchFeatures.builder(SQUARE)));
    assertEquals(4 * 4 * 256, run.number("features"));
    assertEquals("8 x 8", ok("inspect actual.npz").text("image-shape"));
  }

  @Test
  void flagsReachEveryStep() throws IOException {
    ImageShape shape = ImageShape.of(7, 9, 3).channelsFirst();
    writeImages(shape);
    String images = "--image-shape 7,9 --channels-first ";
    assertTrains(
        images
            + "--features patches --atoms 8 --patch-size 4 --patch-stride 2 --power 2 --grids 1,2"
            + " --contrast-floor 0.2 --whitening-floor 0.3 --threshold 0.1 --jsdl-atoms 5 --c 2",
        with(PatchFeatures.builder(shape)
                .atoms(8)
                .patchSize(4)
                .patchStride(2)
                .power(2)
                .grids(1, 2)
                .contrastFloor(0.2)
                .whiteningFloor(0.3)
                .threshold(0.1))
            .learner(Jsdl.builder().atoms(5).build())
            .classifier(LinearSvm.builder().c(2).build()));
    KSvd ksvd = KSvd.builder().atoms(6).sparsity(2).iterations(2).build();
    Run run =
        assertTrains(
            images
                + "--features patches --method ksvd --atoms 6 --sparsity 2 --iterations 2 --shift 1 --turn 5,180",
            with(PatchFeatures.builder(shape).learner(ksvd).learnersCoder())
                .copies(Copies.of(shape).shifted(1).turned(5, -5, 180)));
    assertEquals(7, run.number("copies"));
    assertTrains(
        images + "--method none --classifier svm --turn 5",
        Pipeline.builder().copies(Copies.of(shape).turned(5, -5)));
  }

  @Test
  void listsOfPatchSettingsAreCrossValidated() throws IOException {
    writeImages(SQUARE);
    Run run = ok(TRAIN + "--features patches --atoms 6 --threshold 50,0.5 --c 0.5,4 --folds 2");
    double expected =
        CrossValidation.builder(with(PatchFeatures.builder(SQUARE).atoms(6)).build())
            .folds(2)
            .build()
            .run(samples.signals(), samples.labels())
            .get(0)
            .accuracy();
    assertEquals(expected + " --threshold 0.5 --c 4", run.text("trial-4"));
    assertEquals(0.5, run.number("best-threshold"));
    assertEquals(0.5, run.number("threshold"));
  }

  @Test
  void aPatchSettingThatTheImagesRefuseIsLeftOut() throws IOException {
    writeImages(SQUARE);
    String search = TRAIN + "--features patches --folds 2 --c 1,4 ";
    Run run = ok(search + "--atoms 6 --patch-size 9,3");
    assertEquals("NaN --patch-size 9 --c 4", run.text("trial-2"));
    assertEquals(3, run.number("best-patch-size"));
    assertTrue(run.err().contains("left out --patch-size 9 --c 1: patchSize is 9"), run.err());
    run = ok(search + "--method jsdl --atoms 6 --lambda 1e9,0.1");
    assertEquals("NaN --lambda 1e9 --c 1", run.text("trial-1"));
    assertEquals(0.1, run.number("best-lambda"));
    assertFails(1, "--patch-size is 9, expected 2 to 8", search + "--patch-size 9,10");
  }

  @Test
  void predictRefusesAnArrayOfAnotherShape() throws IOException {
    writeImages(SQUARE);
    String predict = "predict actual.npz x.idx -o answers.txt";
    for (String flags : List.of("--features patches --atoms 4", "--method none --shift 1")) {
      ok(TRAIN + flags);
      for (int[] axes : new int[][] {{30, 64}, {30, 8, 8}, {30, 1, 8, 8}, {30, 8, 8, 1}}) {
        writeIdx(axes);
        ok(predict);
      }
      writeIdx(30, 4, 16);
      assertFails(1, "x.idx: its images are 4 x 16, expected 8 x 8", predict);
    }
    writeIdx(30, 3, 5, 6);
    ok("train x.idx --labels y.txt -o actual.npz --features patches --atoms 4");
    ok(predict);
    writeIdx(30, 5, 6, 3);
    assertFails(1, "its images are 5 x 6 x 3, expected 3 x 5 x 6", predict);
  }

  @Test
  void anArrayBringsItsOwnShape() throws IOException {
    writeImages(SQUARE);
    String train = "train x.idx --labels y.txt -o actual.npz --features patches --atoms 4";
    writeIdx(30, 4, 16);
    assertEquals("4 x 16", ok(train).text("image-shape"));
    assertFails(
        1,
        "--image-shape is 8,8, but the array holds images of 4 x 16",
        train + " --image-shape 8,8");
    writeIdx(30, 5, 6, 3);
    assertEquals("5 x 6 x 3", ok(train).text("image-shape"));
    writeIdx(30, 3, 5, 6);
    assertEquals("3 x 5 x 6", ok(train + " --image-shape 5,6").text("image-shape"));
  }

  private void writeIdx(int... axes) throws IOException {
    int count = Arrays.stream(axes).reduce(1, Math::multiplyExact);
    ByteBuffer bytes = ByteBuffer.allocate(4 + 4 * axes.length + count).putInt(0x800 + axes.length);
    Arrays.stream(axes).forEach(bytes::putInt);
    while (bytes.hasRemaining()) {
      bytes.put((byte) (bytes.position() * bytes.position() % 251));
    }
    Files.write(file("x.idx"), bytes.array());
  }

  @Test
  void whatDoesNotFitIsNamed() throws IOException {
    writeImages(ImageShape.of(7, 9));
    String patches = TRAIN + "--features patches ";
    assertFails(2, "--image-shape H,W is needed", patches.trim());
    assertFails(2, "a height and a width", patches + "--image-shape 63");
    assertFails(1, "a row has 63 values", patches + "--image-shape 8,8");
    assertFails(
        1, "--patch-size is 8, expected 2 to 7", patches + "--image-shape 7,9 --patch-size 8");
    assertFails(2, "--power is 17", patches + "--power 17");
    assertFails(2, "--turn is 200", patches + "--turn 200");
    assertFails(2, "--sparsity does not apply", patches + "--sparsity 2");
    assertFails(2, "--grids does not apply", TRAIN + "--grids 2");
    assertFails(2, "--image-shape does not apply", TRAIN + "--image-shape 7,9");
  }
}
