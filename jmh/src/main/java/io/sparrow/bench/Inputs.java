package io.sparrow.bench;

import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Preparation;
import io.sparrow.linalg.Gemm;
import io.sparrow.linalg.Matrix;
import java.util.Arrays;
import java.util.Random;

/** Seeded inputs. */
final class Inputs {
  private Inputs() {}

  static Matrix gaussian(int rows, int columns) {
    Random random = new Random(31L * rows + columns);
    Matrix matrix = Matrix.zeros(rows, columns);
    Arrays.setAll(matrix.array(), i -> random.nextGaussian());
    return matrix;
  }

  static Matrix unitRows(int rows, int columns) {
    return Preparation.none().unitNorm().apply(gaussian(rows, columns));
  }

  static Dictionary dictionary(int atoms, int dimension) {
    return Dictionary.of(unitRows(atoms, dimension));
  }

  static Matrix lowRank(int rows, int columns, int rank) {
    return new Gemm().multiply(gaussian(rows, rank), gaussian(rank, columns));
  }

  static Matrix halfObserved(int rows, int columns) {
    Matrix observed = gaussian(columns, rows).transpose();
    for (int i = 0; i < rows * columns; i++) {
      observed.array()[i] = observed.array()[i] > 0 ? 1 : 0;
    }
    return observed;
  }

  static Matrix positiveDefinite(int size) {
    Matrix matrix = gaussian(size, size);
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < i; j++) {
        matrix.set(i, j, matrix.get(j, i));
      }
      matrix.set(i, i, 3 * size);
    }
    return matrix;
  }
}
