package io.sparrow.coding;

import static io.sparrow.testing.Matrices.gaussian;

import io.sparrow.linalg.Matrix;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Atoms so alike that the solvers need their last resorts, which random atoms never call for. */
class OverlappingPeaksTest {
  private static final int ATOMS = 60;
  private static final int DIMENSION = 30;

  private final Dictionary peaks = peaks();

  private static Dictionary peaks() {
    Matrix atoms = Matrix.zeros(ATOMS, DIMENSION);
    for (int atom = 0; atom < ATOMS; atom++) {
      for (int j = 0; j < DIMENSION; j++) {
        double distance = ((double) j / DIMENSION - (double) atom / ATOMS) / 0.1;
        atoms.set(atom, j, Math.exp(-distance * distance));
      }
    }
    return Dictionary.of(atoms);
  }

  private static double[] noise(long seed) {
    return gaussian(new Random(seed), 1, DIMENSION).array();
  }

  @Test
  void theLassoRefitsWhenItsFactorDrifts() {
    Lasso lasso = Lasso.builder(peaks).lambda(1e-7).build();
    for (int seed = 0; seed < 20; seed++) {
      Optimality.assertOptimal(lasso, noise(seed), 1e-11);
    }
  }

  @Test
  void nonNegativeOmpTakesBackAnAtomThatItDropped() {
    Coder omp = Omp.builder(peaks).sparsity(DIMENSION).nonNegative(true).build();
    Lasso leastSquares = Lasso.builder(peaks).lambda(0).nonNegative(true).build();
    for (int seed = 0; seed < 20; seed++) {
      double[] plateau = noise(seed);
      for (int j = 0; j < DIMENSION; j++) {
        plateau[j] = 1 + 0.01 * plateau[j];
      }
      new Optimality(leastSquares, plateau, omp.encode(plateau).toDense(), 1e-8).assertMinimum(0);
    }
  }
}
