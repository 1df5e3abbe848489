package io.sparrow.classify;

import io.sparrow.classify.patches.Cutting;
import io.sparrow.classify.patches.Layout;
import io.sparrow.classify.patches.PatchLearning;
import io.sparrow.classify.patches.PatchMap;
import io.sparrow.classify.rule.Interruption;
import io.sparrow.classify.rule.Rows;
import io.sparrow.coding.Coder;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Omp;
import io.sparrow.learning.Learner;
import io.sparrow.learning.Mod;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Function;

/**
 * Learns a {@link FeatureMap} for images of one shape, after Coates and Ng, "The Importance of
 * Encoding Versus Training with Sparse Coding and Vector Quantization". Small patches are given
 * like contrast, whitened and coded over a dictionary, and the codes are pooled over regions.
 *
 * <p>Immutable and shared between threads. A fit allocates a few copies of its sample of patches.
 */
public final class PatchFeatures {
  private static final int K_MEANS_ITERATIONS = 10;

  private final Builder settings;
  private final PatchLearning learning;

  private PatchFeatures(Builder settings) {
    this.settings = settings;
    learning =
        new PatchLearning(
            new Cutting(
                settings.layout,
                settings.size,
                settings.stride,
                0,
                1,
                settings.power,
                settings.contrastFloor),
            settings.whiteningFloor,
            settings.learner == null ? kMeans(settings.atoms, settings.seed) : settings.learner,
            settings.newCoder,
            settings.threshold,
            settings.sides,
            settings.samples,
            settings.seed);
  }

  /** MOD with one positive coefficient in a code is spherical k-means. */
  private static Learner kMeans(int atoms, long seed) {
    return Mod.builder()
        .atoms(atoms)
        .coder(dictionary -> Omp.builder(dictionary).sparsity(1).nonNegative(true).build())
        .iterations(K_MEANS_ITERATIONS)
        .seed(seed)
        .build();
  }

  /** Starts the settings, whose defaults suit images of some tens of pixels a side. */
  public static Builder builder(ImageShape shape) {
    return new Builder(shape.layout);
  }

  ImageShape shape() {
    return new ImageShape(settings.layout);
  }

  /** Starts from these settings. */
  public Builder toBuilder() {
    return settings.copy();
  }

  /**
   * Learns from images, one per row. Their darkest and brightest values count as 0 and 1, strays
   * such as a hot pixel aside, so the settings do not depend on their scale. An interrupt ends it
   * as it ends {@link Trainer#fit}.
   */
  public FeatureMap fit(Matrix images) {
    settings.layout.checkLength(images.columns());
    Rows.checkTraining(images);
    PatchMap map = learning.fit(images);
    new Interruption().check();
    return new FeatureMap(map);
  }

  /** The settings of {@link PatchFeatures}. For one thread. */
  public static final class Builder {
    private final Layout layout;
    private int size;
    private int stride = 1;
    private int power = 1;
    private double contrastFloor = 0.1;
    private double whiteningFloor = 0.1;
    private int atoms = 256;
    private Learner learner;
    private Function<Dictionary, ? extends Coder> newCoder;
    private OptionalDouble threshold = OptionalDouble.of(0.5);
    private int[] sides = {4};
    private int samples = 50_000;
    private long seed;

    private Builder(Layout layout) {
      this.layout = layout;
      int side = Math.min(layout.height(), layout.width());
      size = Math.min(side, Math.max(3, Math.min(7, side / 4)));
    }

    /** The side of a patch. The default is a quarter of the image's shorter side, within 3 to 7. */
    public Builder patchSize(int pixels) {
      size = pixels;
      return this;
    }

    /** The distance between patches. The default is 1. */
    public Builder patchStride(int pixels) {
      stride = pixels;
      return this;
    }

    /**
     * Raises each pixel, from 0 to 1, to this power of at most 16, which dims all but the
     * brightest. It helps where the subject is brighter than the clutter. The default is 1.
     */
    public Builder power(int exponent) {
      power = exponent;
      return this;
    }

    /** A patch loses its mean and is divided by √(its variance + this). The default is 0.1. */
    public Builder contrastFloor(double variance) {
      contrastFloor = variance;
      return this;
    }

    /** Added to each eigenvalue in whitening; more lets less noise in. The default is 0.1. */
    public Builder whiteningFloor(double variance) {
      whiteningFloor = Require.positive("whiteningFloor", variance);
      return this;
    }

    /** Learns this many atoms by spherical k-means, in place of a learner. The default is 256. */
    public Builder atoms(int count) {
      atoms = Require.atLeast("atoms", count, 1);
      learner = null;
      return this;
    }

    /**
     * Learns the atoms from whitened patches with this. If its codes have both signs, each sign is
     * pooled apart, which doubles the features.
     */
    public Builder learner(Learner learner) {
      this.learner = Objects.requireNonNull(learner, "learner");
      return this;
    }

    /**
     * Codes a patch by how far its product with each unit atom exceeds this, in place of any coder.
     * It is the fastest way and the default, at 0.5.
     */
    public Builder threshold(double value) {
      threshold = OptionalDouble.of(Require.nonNegative("threshold", value));
      newCoder = null;
      return this;
    }

    /** Codes the patches with the coder that the function makes, in place of a threshold. */
    public Builder coder(Function<Dictionary, ? extends Coder> newCoder) {
      learnersCoder().newCoder = Objects.requireNonNull(newCoder, "newCoder");
      return this;
    }

    /** Codes the patches with the coder that they were learned with, in place of a threshold. */
    public Builder learnersCoder() {
      threshold = OptionalDouble.empty();
      newCoder = null;
      return this;
    }

    /**
     * Pools over a grid of each of these numbers of cells a side, so 1, 2, 4 is a pyramid. No side
     * gets more cells than it has patches. The default is one grid of 4.
     */
    public Builder grids(int... sides) {
      this.sides = PatchMap.checkSides(sides);
      return this;
    }

    /** The most patches that whitening and the atoms are learned from. The default is 50,000. */
    public Builder samples(int count) {
      samples = Require.atLeast("samples", count, 1);
      return this;
    }

    /** Fixes the sample and the start of k-means. The default is 0. */
    public Builder seed(long seed) {
      this.seed = seed;
      return this;
    }

    /** Checks the settings against the shape, and makes the learner of features. */
    public PatchFeatures build() {
      return new PatchFeatures(copy());
    }

    private Builder copy() {
      Builder copy = new Builder(layout).patchSize(size).patchStride(stride).power(power);
      copy.contrastFloor(contrastFloor).whiteningFloor(whiteningFloor).atoms(atoms);
      copy.learner = learner;
      copy.newCoder = newCoder;
      copy.threshold = threshold;
      return copy.grids(sides).samples(samples).seed(seed);
    }
  }
}
