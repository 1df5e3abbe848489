package io.sparrow.linalg;

import io.sparrow.linalg.check.Require;
import io.sparrow.linalg.decomposition.JacobiSvd;
import io.sparrow.linalg.decomposition.Rescaled;
import java.util.Arrays;
import java.util.Random;

/**
 * A ≈ U·diag(values)·Vᵀ with the largest singular values alone, by subspace iteration from a fixed
 * random start. It is exact at once where the rank is within 16 of A's shorter side.
 *
 * <p>Immutable. Making it allocates a few copies of U and V for each iteration, and none of A.
 */
public final class TruncatedSvd {
  private static final int OVERSAMPLING = 16;
  private static final int MAX_ITERATIONS = 200;

  private final Matrix u;
  private final double[] values;
  private final Matrix v;
  private final double residual;
  private final boolean converged;

  private TruncatedSvd(Matrix u, double[] values, Matrix v, double residual, double tolerance) {
    this.u = u.block(0, 0, u.rows(), values.length);
    this.v = v.block(0, 0, v.rows(), values.length);
    this.values = values;
    this.residual = residual;
    converged = residual <= tolerance;
  }

  /** Iterates to a {@link #residual} of 1e-8. */
  public static TruncatedSvd of(Matrix a, int rank) {
    return of(a, rank, 1e-8, Parallelism.sequential());
  }

  /** Iterates until the {@link #residual} is within a tolerance, and 200 times at most. */
  public static TruncatedSvd of(Matrix a, int rank, double tolerance, Parallelism parallelism) {
    int shorter = Math.min(a.rows(), a.columns());
    int width = Math.min(shorter, Require.between("rank", rank, 1, shorter) + OVERSAMPLING);
    Require.positive("tolerance", tolerance);
    Require.finite("a", a);
    Rescaled rescaled = Rescaled.of(a);
    Gemm gemm = new Gemm(parallelism);

    Matrix image = gemm.multiply(rescaled.matrix(), start(a.columns(), width));
    for (int iteration = 1; ; iteration++) {
      Matrix left = Qr.of(image).q();
      Qr right = Qr.of(gemm.multiply(rescaled.matrix(), Transpose.YES, left, Transpose.NO));
      JacobiSvd core = JacobiSvd.of(right.r().transpose());
      Matrix u = gemm.multiply(left, core.u()), v = gemm.multiply(right.q(), core.v());
      gemm.multiplyInto(rescaled.matrix(), v, image);
      double residual = largestResidual(image, u, core.values(), rank);
      if (residual <= tolerance || iteration == MAX_ITERATIONS) {
        return new TruncatedSvd(u, rescaled.restore(core.values(), rank), v, residual, tolerance);
      }
    }
  }

  /** A random square matrix would only cost digits. */
  private static Matrix start(int rows, int width) {
    if (rows == width) {
      return Matrix.identity(rows);
    }
    Random random = new Random(0);
    Matrix start = Matrix.zeros(rows, width);
    Arrays.setAll(start.array(), at -> random.nextGaussian());
    return start;
  }

  private static double largestResidual(Matrix image, Matrix u, double[] values, int rank) {
    double[] squares = new double[rank];
    for (int row = 0; row < u.rows() && values[0] > 0; row++) {
      for (int i = 0, at = u.rowStart(row); i < rank; i++) {
        double miss = image.array()[at + i] - values[i] * u.array()[at + i];
        squares[i] += miss * miss;
      }
    }
    return values[0] > 0 ? Math.sqrt(Arrays.stream(squares).max().orElse(0)) / values[0] : 0;
  }

  /** The left vectors, one in each column, in a new matrix. */
  public Matrix u() {
    return u.copy();
  }

  /** The singular values in descending order, in a new array. */
  public double[] values() {
    return values.clone();
  }

  /** The right vectors, one in each row, in a new matrix: the principal axes of centred signals. */
  public Matrix vt() {
    return v.transpose();
  }

  /** The largest ‖A·v − σ·u‖ over the largest σ. Aᵀ·u = σ·v holds to rounding. */
  public double residual() {
    return residual;
  }

  /** Whether the residual met the tolerance. It may not where the values fall very slowly. */
  public boolean converged() {
    return converged;
  }
}
