package io.sparrow.coding;

import io.sparrow.kernel.gemm.Product;

/**
 * The workspace of a coder that starts from Dᵀx, which a block of signals gets from one product.
 */
abstract class CorrelationWorkspace extends Workspace {
  private static final int BLOCK = 8 * Product.HEIGHT;

  final Dictionary dictionary;

  /**
   * Per signal, its products with the unit-norm atoms, padded with zeros. Solvers overwrite them.
   */
  final double[] correlations;

  final Product product = Product.forPackedOperands();

  CorrelationWorkspace(Coder coder) {
    super(coder);
    dictionary = coder.dictionary();
    correlations = new double[BLOCK * dictionary.paddedCount];
  }

  /** Codes one signal, whose correlations start at {@code correlationsAt}. */
  abstract void solve(double[] signal, int offset, int correlationsAt, Codes codes, int row);

  @Override
  final void code(
      double[] signals, int offset, int stride, int count, Mask mask, Codes codes, int first) {
    for (int start = 0; start < count; start += BLOCK) {
      int block = Math.min(BLOCK, count - start);
      dictionary.correlate(signals, offset + start * stride, stride, block, correlations, product);
      for (int i = 0; i < block; i++) {
        solve(
            signals,
            offset + (start + i) * stride,
            i * dictionary.paddedCount,
            codes,
            first + start + i);
      }
    }
  }

  @Override
  public long sizeInBytes() {
    return (long) Double.BYTES * correlations.length + product.sizeInBytes();
  }
}
