package io.sparrow.experiments;

import io.sparrow.coding.Codes;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Preparation;
import io.sparrow.learning.AlternatingBuilder;
import io.sparrow.learning.DictionaryUpdate;
import io.sparrow.linalg.Gemm;
import io.sparrow.linalg.Matrix;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The SimCO paper's synthetic problem: signals that mix 4 of 32 random atoms of 16 values, a random
 * dictionary to start from, and random codes on the true support.
 */
record Planted(Matrix signals, Dictionary truth, Dictionary start, Codes startCodes) {
  static final int SPARSITY = 4;
  private static final int DIMENSION = 16;
  private static final int ATOMS = 32;

  static Planted of(int count, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Matrix truth = randomAtoms(random);
    Matrix codes = Matrix.zeros(count, ATOMS);
    Matrix startCodes = Matrix.zeros(count, ATOMS);
    for (int signal = 0; signal < count; signal++) {
      for (int atom : random.ints(0, ATOMS).distinct().limit(SPARSITY).toArray()) {
        codes.set(signal, atom, random.nextGaussian());
        startCodes.set(signal, atom, random.nextGaussian());
      }
    }
    return new Planted(
        new Gemm().multiply(codes, truth),
        Dictionary.of(truth),
        Dictionary.of(randomAtoms(random)),
        Codes.ofDense(startCodes));
  }

  private static Matrix randomAtoms(SplittableRandom random) {
    Matrix atoms = Matrix.zeros(ATOMS, DIMENSION);
    Arrays.setAll(atoms.array(), i -> random.nextGaussian());
    return Preparation.none().unitNorm().apply(atoms);
  }

  /** The learner's update on the true support, from the random start. */
  DictionaryUpdate update(AlternatingBuilder<?> learner) {
    return learner.build().newUpdate(signals, start, startCodes);
  }

  /** The same, after some steps. */
  DictionaryUpdate update(AlternatingBuilder<?> learner, int steps) {
    DictionaryUpdate update = update(learner);
    for (int step = 0; step < steps; step++) {
      update.step();
    }
    return update;
  }
}
