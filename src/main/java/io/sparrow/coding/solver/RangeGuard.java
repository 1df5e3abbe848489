package io.sparrow.coding.solver;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.linalg.check.Require;
import java.util.function.DoubleFunction;

/**
 * Stands before a solver. It refuses signals and codes that are not finite, and codes a signal near
 * either end of a double's range as an exact multiple of it that lies well inside.
 */
final class RangeGuard extends BatchSolver {
  /** Beyond this norm or its reciprocal, a solver's sums overflow or its tolerances underflow. */
  private static final double EXTREME = 0x1p800;

  /**
   * It leaves a tiny signal small and a huge one large, so that no code under- or overflows for it.
   */
  private static final double SHIFT = 0x1p400;

  private final BatchSolver usual;
  private final DoubleFunction<BatchSolver> newScaled;
  private final double[] copy;

  /** Each is null until such a signal comes. */
  private BatchSolver forTiny;

  private BatchSolver forHuge;

  RangeGuard(Atoms atoms, BatchSolver usual, DoubleFunction<BatchSolver> newScaled) {
    super(atoms);
    this.usual = usual;
    this.newScaled = newScaled;
    copy = new double[atoms.dimension()];
  }

  @Override
  public void code(
      double[] signals,
      int offset,
      int stride,
      int count,
      Observed mask,
      CodeTable codes,
      int first) {
    int done = 0;
    for (int i = 0; i < count; i++) {
      double factor = factorFor(signals, offset + i * stride, mask, first + i);
      if (factor != 1) {
        if (i > done) {
          usual.code(signals, offset + done * stride, stride, i - done, mask, codes, first + done);
        }
        codeScaled(factor, signals, offset + i * stride, mask, codes, first + i);
        done = i + 1;
      }
    }
    if (count > done) {
      usual.code(signals, offset + done * stride, stride, count - done, mask, codes, first + done);
    }
    codes.checkFinite(first, count);
  }

  private double factorFor(double[] signal, int at, Observed mask, int row) {
    if (mask != null) {
      mask.copyObserved(row, signal, at, copy, 0);
      return factorFor(copy, 0, null, row);
    }
    double energy = ops().dot(signal, at, signal, at, copy.length);
    if (energy > 0 && energy < Double.POSITIVE_INFINITY) {
      return 1;
    }
    Require.finite("the signal", row, signal, at, copy.length);
    double norm = ops().norm(signal, at, copy.length);
    return norm > EXTREME ? 1 / SHIFT : norm > 0 && norm < 1 / EXTREME ? SHIFT : 1;
  }

  private void codeScaled(
      double factor, double[] signal, int at, Observed mask, CodeTable codes, int row) {
    ops().scale(factor, signal, at, copy, 0, copy.length);
    solverFor(factor).code(copy, 0, copy.length, 1, mask, codes, row);
    codes.scale(row, 1 / factor);
  }

  private BatchSolver solverFor(double factor) {
    if (factor > 1) {
      return forTiny = forTiny == null ? newScaled.apply(factor) : forTiny;
    }
    return forHuge = forHuge == null ? newScaled.apply(factor) : forHuge;
  }

  @Override
  public long sizeInBytes() {
    return (long) Double.BYTES * copy.length
        + usual.sizeInBytes()
        + (forTiny == null ? 0 : forTiny.sizeInBytes())
        + (forHuge == null ? 0 : forHuge.sizeInBytes());
  }
}
