package io.sparrow.learning;

import io.sparrow.coding.Codes;
import io.sparrow.coding.Dictionary;
import io.sparrow.linalg.Matrix;
import io.sparrow.testing.Matrices;
import java.util.Arrays;
import java.util.Random;

/** Signals made of a few random unit atoms each, and an unrelated dictionary to start from. */
record PlantedProblem(Matrix atoms, Matrix codes, Matrix signals, Matrix start) {
  static PlantedProblem of(long seed, int count, int dimension, int atomCount, int sparsity) {
    Random random = new Random(new Random(seed).nextLong());
    Matrix atoms = Matrices.unitRows(random, atomCount, dimension);
    Matrix codes = Matrix.zeros(count, atomCount);
    for (int signal = 0; signal < count; signal++) {
      for (int atom : random.ints(0, atomCount).distinct().limit(sparsity).toArray()) {
        codes.set(signal, atom, random.nextGaussian());
      }
    }
    Matrix start = Matrices.unitRows(random, atomCount, dimension);
    return new PlantedProblem(atoms, codes, Matrices.product(codes, atoms), start);
  }

  /** An update from the start, on the true support. */
  DictionaryUpdate update(AlternatingBuilder<?> builder) {
    return builder.build().newUpdate(signals, Dictionary.of(start), Codes.ofDense(codes));
  }

  /** The share of the planted atoms that a fit has found. */
  double recovered(Fit fit) {
    Matrix cosines = Matrices.product(atoms, fit.model().dictionary().atoms().transpose());
    int found = 0;
    for (int atom = 0; atom < atoms.rows(); atom++) {
      found += Arrays.stream(cosines.row(atom)).anyMatch(c -> Math.abs(c) > 0.99) ? 1 : 0;
    }
    return (double) found / atoms.rows();
  }
}
