package io.sparrow.image;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Mask;
import io.sparrow.coding.Omp;
import io.sparrow.coding.Preparation;
import io.sparrow.learning.AlternatingBuilder;
import io.sparrow.learning.AlternatingLearner;
import io.sparrow.learning.ProgressListener;
import io.sparrow.learning.SimCo;
import io.sparrow.learning.Start;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.check.Require;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** What a {@link RestorerBuilder} has collected, and the dictionary that follows from it. */
final class RestorerSettings {
  /** Orthogonal directions in red, green and blue: brightness, then two differences of colour. */
  private static final double[][] HUES = {{1, 1, 1}, {1, 0, -1}, {1, -2, 1}};

  /** With fewer patches than this per atom, learning fits the noise and loses to the DCT. */
  private static final int PATCHES_PER_ATOM = 10;

  final Parallelism parallelism;

  private final int patchSize;
  private final int stride;
  private final int atoms;
  private final int iterations;
  private final int samples;
  private final int valuesPerAtom;
  private final long seed;
  private final Supplier<? extends AlternatingBuilder<?>> learner;
  private final BiFunction<Dictionary, Double, ? extends Coder> newCoder;
  private final ProgressListener listener;

  /** The default coder takes at most one atom for so many values of a patch. */
  RestorerSettings(RestorerBuilder<?> builder, int valuesPerAtom) {
    this.valuesPerAtom = valuesPerAtom;
    patchSize = builder.patchSize;
    stride = Require.between("stride", builder.stride, 1, patchSize);
    atoms = builder.atoms;
    iterations = builder.iterations;
    samples = builder.samples;
    seed = builder.seed;
    learner = builder.learner;
    newCoder = builder.coder;
    parallelism = builder.parallelism;
    listener = builder.listener;
  }

  Coder coder(Dictionary dictionary, double maxResidual) {
    if (newCoder != null) {
      return newCoder.apply(dictionary, maxResidual);
    }
    int sparsity = Math.max(1, dictionary.dimension() / valuesPerAtom);
    return Omp.builder(dictionary).maxResidual(maxResidual).sparsity(sparsity).build();
  }

  Patches patches(Image image) {
    return Patches.of(image, patchSize, stride);
  }

  /** How many patches there are per pixel. */
  double density() {
    return 1.0 / (stride * stride);
  }

  /** Learns from a sample of the patches that are further than {@code maxResidual} from flat. */
  Coder learn(Patches patches, double maxResidual, boolean masked) {
    Dictionary start = start(patches.channels);
    int[] chosen = patches.choose(iterations == 0 ? 0 : samples, seed);
    CentredPatches details = new CentredPatches(patches, chosen.length);
    int count = 0;
    for (int patch : chosen) {
      count += details.cut(patch, count) > maxResidual ? 1 : 0;
    }
    double inImage = count == 0 ? 0 : (double) count / chosen.length * patches.count();
    if (inImage / start.atomCount() < PATCHES_PER_ATOM) {
      return coder(start, maxResidual);
    }
    AlternatingBuilder<?> builder = learner == null ? SimCo.builder() : learner.get();
    if (listener != null) {
      builder.listener(listener);
    }
    builder.start(start).coder(dictionary -> coder(dictionary, maxResidual));
    builder.preparation(Preparation.none()).iterations(iterations).seed(seed);
    AlternatingLearner ready = builder.parallelism(parallelism).build();
    Matrix signals = details.rows.rowRange(0, count);
    if (!masked) {
      return ready.fit(signals).model().coder();
    }
    if (ready instanceof SimCo simCo) {
      return simCo.fit(signals, Mask.hidingNaN(signals)).model().coder();
    }
    throw Require.failure(
        "learner", ready.getClass().getSimpleName(), "SimCo, which can learn with missing values");
  }

  /**
   * The overcomplete DCT. In colour most of it goes to brightness, where the channels of a photo
   * move together, so that one atom does the work of three; plain cosines cover the differences.
   */
  Dictionary start(int channels) {
    int pixels = patchSize * patchSize;
    int count = atoms > 0 ? atoms : (channels == 1 ? 4 : 6) * pixels;
    if (channels == 1) {
      return Start.overcompleteDct(patchSize, patchSize, count);
    }
    Matrix cosines = Noise.cosines(patchSize).rowRange(0, Math.min(count / 6, pixels - 1));
    Matrix bright = Start.overcompleteDct(patchSize, patchSize, count - 2 * cosines.rows()).atoms();
    Matrix start = Matrix.zeros(count, 3 * pixels);
    int atom = 0;
    for (double[] hue : HUES) {
      Matrix shapes = hue == HUES[0] ? bright : cosines;
      double norm = Math.sqrt(hue[0] * hue[0] + hue[1] * hue[1] + hue[2] * hue[2]);
      for (int shape = 0; shape < shapes.rows(); shape++, atom++) {
        for (int i = 0; i < start.columns(); i++) {
          start.set(atom, i, shapes.get(shape, i / 3) * hue[i % 3] / norm);
        }
      }
    }
    return Dictionary.of(start);
  }
}
