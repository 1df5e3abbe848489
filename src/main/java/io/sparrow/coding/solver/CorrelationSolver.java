package io.sparrow.coding.solver;

import io.sparrow.kernel.gemm.Product;
import io.sparrow.linalg.Precision;

/** A solver that starts from Dᵀx, which a block of signals gets from one product. */
public abstract class CorrelationSolver extends BatchSolver {
  private static final int BLOCK = 8 * Product.HEIGHT;

  /**
   * Per signal, its products with the unit-norm atoms, padded with zeros. Solvers overwrite them.
   */
  protected final double[] correlations;

  protected final Multiplier correlator;

  /** The precision is that of the product: double, or the atoms' own. */
  protected CorrelationSolver(Atoms atoms, Precision precision) {
    super(atoms);
    correlator =
        precision == atoms.precision()
            ? atoms.newCorrelator(BLOCK)
            : Multiplier.by(atoms.doubles().unitAtoms, atoms.dimension(), atoms.paddedCount);
    correlations = new double[BLOCK * atoms.paddedCount];
  }

  /** Codes one signal, whose correlations start at {@code correlationsAt}. */
  protected abstract void solve(
      double[] signal, int offset, int correlationsAt, CodeTable codes, int row);

  @Override
  public final void code(
      double[] signals,
      int offset,
      int stride,
      int count,
      Observed mask,
      CodeTable codes,
      int first) {
    for (int start = 0; start < count; start += BLOCK) {
      int block = Math.min(BLOCK, count - start);
      correlator.multiply(signals, offset + start * stride, stride, block, correlations);
      for (int i = 0; i < block; i++) {
        solve(
            signals,
            offset + (start + i) * stride,
            i * atoms.paddedCount,
            codes,
            first + start + i);
      }
    }
  }

  @Override
  public long sizeInBytes() {
    return (long) Double.BYTES * correlations.length + correlator.sizeInBytes();
  }
}
