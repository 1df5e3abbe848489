package io.sparrow.classify.patches;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Model;
import io.sparrow.learning.Fit;
import io.sparrow.learning.Learner;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.Function;

/**
 * Learns a {@link PatchMap} from a sample of patches. The range of the cutting is replaced by that
 * of the images. {@code newCoder} is null to keep the learner's coder.
 */
public record PatchLearning(
    Cutting cutting,
    double whiteningFloor,
    Learner learner,
    Function<Dictionary, ? extends Coder> newCoder,
    OptionalDouble threshold,
    int[] sides,
    int samples,
    long seed) {
  /** Enough to show whether a coder gives negative coefficients. */
  private static final int SIGN_SAMPLES = 1000;

  /** The images are finite. */
  public PatchMap fit(Matrix images) {
    Cutting ranged = ranged(images);
    Matrix patches = sample(ranged, images);
    Whitening whitening = Whitening.of(patches, whiteningFloor);
    Matrix whitened = whitening.apply(patches);
    Fit fit = learner.fit(whitened);
    Model model = newCoder == null ? fit.model() : fit.model().withCoder(newCoder);
    PatchCoding coding = new PatchCoding(whitening, model, threshold, isSigned(model, whitened));
    return new PatchMap(ranged, coding, sides, fit.report());
  }

  private Cutting ranged(Matrix images) {
    ValueRange range = ValueRange.withoutStrays(images);
    if (range.isFlat()) {
      throw flat();
    }
    return cutting.withRange(range.darkest(), range.brightest());
  }

  /** Draws evenly from the images, and leaves out the flat patches, which would teach nothing. */
  private Matrix sample(Cutting ranged, Matrix images) {
    int length = ranged.patchLength();
    int draws = (int) Math.min(samples, (long) images.rows() * ranged.down() * ranged.across());
    double[] kept = new double[Require.arrayLength(draws, length)];
    float[] patch = new float[length];
    PatchCutter cutter = new PatchCutter(ranged);
    Random random = new Random(seed);
    int count = 0;
    for (int draw = 0, loaded = -1; draw < draws; draw++) {
      int image = (int) ((long) draw * images.rows() / draws);
      if (image != loaded) {
        cutter.load(images.array(), images.rowStart(image));
        loaded = image;
      }
      cutter.cut(random.nextInt(ranged.down()), random.nextInt(ranged.across()), 1, patch);
      boolean varies = false;
      for (int i = 0; i < length; i++) {
        kept[count * length + i] = patch[i];
        varies |= patch[i] != patch[0];
      }
      count += varies ? 1 : 0;
    }
    if (count == 0) {
      throw flat();
    }
    return Matrix.wrap(kept, 0, count, length, length);
  }

  private static IllegalArgumentException flat() {
    return new IllegalArgumentException("every patch is flat, expected images with some detail");
  }

  private static boolean isSigned(Model model, Matrix patches) {
    int count = Math.min(SIGN_SAMPLES, patches.rows());
    int[] rows = new int[count];
    Arrays.setAll(rows, i -> (int) ((long) i * patches.rows() / count));
    Matrix codes = model.coder().encode(patches.selectRows(rows)).toDense();
    return Arrays.stream(codes.array()).anyMatch(value -> value < 0);
  }
}
