package io.sparrow.experiments;

import io.sparrow.coding.Preparation;
import io.sparrow.learning.Jsdl;
import io.sparrow.linalg.Gemm;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Transpose;
import java.util.Arrays;

/** Plain principal component analysis: remove the mean, and project on the leading directions. */
record Pca(Preparation centring, Matrix directions) {
  static Pca of(Matrix signals, int size) {
    double[] means = new double[signals.columns()];
    for (int row = 0; row < signals.rows(); row++) {
      for (int column = 0; column < means.length; column++) {
        means[column] += signals.get(row, column) / signals.rows();
      }
    }
    double[] ones = new double[means.length];
    Arrays.fill(ones, 1);
    Preparation centring = Preparation.none().standardised(means, ones);
    // JSDL starts from the leading singular vectors, and without an iteration it stays there.
    Jsdl start =
        Jsdl.builder().atoms(size).lambdaFraction(1e-9).iterations(0).preparation(centring).build();
    return new Pca(centring, start.fit(signals).model().dictionary().atoms());
  }

  /** The squared distance of each signal from the plane of the directions. */
  double[] squaredResiduals(Matrix signals) {
    Matrix centred = centring.apply(signals);
    Matrix projected = project(signals);
    double[] squares = new double[signals.rows()];
    Arrays.setAll(squares, row -> square(centred.row(row)) - square(projected.row(row)));
    return squares;
  }

  private static double square(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value * value;
    }
    return sum;
  }

  Matrix project(Matrix signals) {
    return new Gemm().multiply(centring.apply(signals), Transpose.NO, directions, Transpose.YES);
  }
}
