package io.sparrow.image;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Dictionary;
import io.sparrow.learning.AlternatingBuilder;
import io.sparrow.learning.ProgressListener;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.check.Require;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * The settings that {@link Denoiser} and {@link Inpainter} share. A builder is for one thread, and
 * allocates only what it builds.
 *
 * @param <B> the builder's own type, so that calls chain
 */
public abstract class RestorerBuilder<B extends RestorerBuilder<B>> {
  private static final int MAX_PATCH_SIZE = 32;

  int patchSize = 8;
  int stride = 1;
  int iterations;
  int samples = 30_000;
  long seed;
  Parallelism parallelism = Parallelism.sequential();

  // These stay 0 or null for the default.
  int atoms;
  Supplier<? extends AlternatingBuilder<?>> learner;
  BiFunction<Dictionary, Double, ? extends Coder> coder;
  ProgressListener listener;

  RestorerBuilder(int iterations) {
    this.iterations = iterations;
  }

  @SuppressWarnings("unchecked") // Each subclass passes itself as B.
  private B self() {
    return (B) this;
  }

  /** The side of a patch in pixels, from 2 to 32. The default is 8. */
  public B patchSize(int pixels) {
    patchSize = Require.between("patchSize", pixels, 2, MAX_PATCH_SIZE);
    return self();
  }

  /**
   * The distance between patches, from 1 (the default and the best) to their size (the fastest).
   */
  public B stride(int pixels) {
    stride = Require.atLeast("stride", pixels, 1);
    return self();
  }

  /** The number of atoms. The default is 4 per pixel of a grey patch and 6 of a colour one. */
  public B atoms(int count) {
    atoms = Require.atLeast("atoms", count, 1);
    return self();
  }

  /**
   * The iterations of learning. With 0 the dictionary stays the overcomplete DCT, as it does for an
   * image with under ten patches per atom that are not flat.
   */
  public B iterations(int count) {
    iterations = Require.atLeast("iterations", count, 0);
    return self();
  }

  /** The most patches to learn from. The default is 30,000. */
  public B samples(int count) {
    samples = Require.atLeast("samples", count, 1);
    return self();
  }

  /** Fixes every random choice. The default is 0. */
  public B seed(long seed) {
    this.seed = seed;
    return self();
  }

  /**
   * Makes a learner's builder for each image, such as {@code KSvd::builder}. The default is SimCO.
   * Its start, coder, preparation, iterations, seed, threads and listener are then set from here.
   */
  public B learner(Supplier<? extends AlternatingBuilder<?>> newBuilder) {
    learner = Objects.requireNonNull(newBuilder, "newBuilder");
    return self();
  }

  /**
   * Makes the coder, from a dictionary and the residual norm at which a patch is coded well enough.
   * The default is OMP. A patch that is that close to flat never reaches the coder.
   */
  public B coder(BiFunction<Dictionary, Double, ? extends Coder> newCoder) {
    coder = Objects.requireNonNull(newCoder, "newCoder");
    return self();
  }

  /** The threads to use. The default is the caller's alone. */
  public B parallelism(Parallelism parallelism) {
    this.parallelism = Objects.requireNonNull(parallelism, "parallelism");
    return self();
  }

  /** Hears of each iteration of learning, on the calling thread. */
  public B listener(ProgressListener listener) {
    this.listener = Objects.requireNonNull(listener, "listener");
    return self();
  }
}
