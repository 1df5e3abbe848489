package io.sparrow.coding.greedy;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.StopReason;
import io.sparrow.coding.solver.Atoms;
import io.sparrow.coding.solver.BatchSolver;
import io.sparrow.coding.solver.CodeTable;
import io.sparrow.coding.solver.Observed;
import io.sparrow.coding.solver.Signals;
import io.sparrow.kernel.gemm.Product;
import io.sparrow.kernel.pursuit.AtomScoreKernels;
import io.sparrow.kernel.pursuit.Pursuit;
import io.sparrow.linalg.check.Require;
import java.util.Arrays;

/** The loop of simultaneous OMP. A call's signals are one group. */
public final class SimultaneousPursuit extends BatchSolver {
  private static final int BLOCK = 48;

  private final int sparsity;

  /** Negative for no bound. */
  private final double maxResidual;

  private final int length;
  private final int width;
  private final GramSchmidtFit fit;
  private final Product product = Product.forPackedOperands();
  private final double[] scores;
  private final double[] correlations;

  /** All scaled by one power of two, which takes the largest signal to a norm near 1. */
  private final double[] residuals;

  public SimultaneousPursuit(Atoms atoms, Limits limits, int maxSignals) {
    super(atoms);
    length = atoms.dimension();
    width = atoms.paddedCount;
    sparsity = limits.sparsity();
    maxResidual = limits.bound(length);
    fit = new GramSchmidtFit(atoms, limits.maxEntries(atoms));
    scores = new double[width];
    correlations = new double[Math.min(BLOCK, maxSignals) * width];
    residuals = new double[Require.arrayLength(maxSignals, length)];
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
    double scale = Signals.scaleFor(largestNorm(signals, offset, stride, count));
    for (int i = 0; i < count; i++) {
      ops().scale(scale, signals, offset + i * stride, residuals, i * length, length);
    }
    fit.load(residuals, 0, null, 0);
    fit.keepFirst(0);
    StopReason reason = pursue(count, scale);
    for (int i = 0; i < count; i++) {
      fit.load(signals, offset + i * stride, null, i);
      fit.keepFirst(fit.size);
      fit.finish(codes, i, reason);
    }
  }

  private StopReason pursue(int count, double scale) {
    // No power of two takes a subnormal group all the way to 1.
    double rounding =
        Rounding.DOUBLE.negligible * Math.min(1, largestNorm(residuals, 0, length, count));
    while (maxResidual < 0 || largestNorm(residuals, 0, length, count) > maxResidual * scale) {
      if (fit.size == sparsity) {
        return StopReason.SPARSITY;
      }
      int atom = strongestAtom(count);
      if (Math.sqrt(scores[atom] / count) <= rounding || !fit.add(atom)) {
        return StopReason.CONVERGED;
      }
      for (int at = 0; at < count * length; at += length) {
        double component = ops().dot(fit.directions, fit.newestAt(), residuals, at, length);
        ops().addScaled(-component, fit.directions, fit.newestAt(), residuals, at, length);
      }
    }
    return StopReason.RESIDUAL;
  }

  private int strongestAtom(int count) {
    Arrays.fill(scores, 0);
    for (int start = 0; start < count; start += BLOCK) {
      int block = Math.min(BLOCK, count - start);
      atoms.correlate(residuals, start * length, length, block, correlations, product);
      for (int at = 0; at < block * width; at += width) {
        AtomScoreKernels.ops().addProducts(1, correlations, at, correlations, at, scores, 0, width);
      }
    }
    return Pursuit.ops().strongest(scores, 0, width);
  }

  private double largestNorm(double[] rows, int offset, int stride, int count) {
    double largest = 0;
    for (int i = 0; i < count; i++) {
      largest = Math.max(largest, ops().norm(rows, offset + i * stride, length));
    }
    return largest;
  }

  @Override
  public long sizeInBytes() {
    long doubles = (long) residuals.length + correlations.length + scores.length;
    return Double.BYTES * doubles + fit.sizeInBytes() + product.sizeInBytes();
  }
}
