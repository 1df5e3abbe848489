package io.sparrow.coding;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.layers.Layer;
import io.sparrow.kernel.gemm.Product;

/** One thread's scratch for taking a block of signals through a preparation and any layers. */
final class Stages {
  static final int BLOCK = 8 * Product.HEIGHT;

  /** What the last coder sees after {@link #encode}, a row per signal. */
  final double[] top;

  private final Preparation preparation;
  private final Layer[] layers;
  private final int dimension;
  private final double[] residual;

  /** The prepared signals, then what each layer makes of them. */
  private final double[][] blocks;

  /** Null without layers. */
  private final Product product;

  Stages(Preparation preparation, Layer[] layers, int dimension) {
    this.preparation = preparation;
    this.layers = layers;
    this.dimension = dimension;
    residual = new double[dimension];
    blocks = new double[layers.length + 1][];
    for (int i = 0; i < blocks.length; i++) {
      blocks[i] = new double[BLOCK * (i == 0 ? dimension : layers[i - 1].width())];
    }
    top = blocks[layers.length];
    product = layers.length == 0 ? null : Product.forPackedOperands();
  }

  /** Takes a block of raw signals, the first of which is row {@code first} of its batch. */
  void prepare(double[] signals, int offset, int stride, int count, Mask mask, int first) {
    for (int i = 0; i < count; i++) {
      preparation.apply(
          signals, offset + i * stride, mask, first + i, blocks[0], i * dimension, dimension);
    }
  }

  /** Takes the prepared signals through the layers. */
  void encode(int count) {
    for (int i = 0; i < layers.length; i++) {
      layers[i].encode(blocks[i], 0, layers[i].dimension(), count, blocks[i + 1], product);
    }
  }

  /** Writes the prepared signal that a sum of the last atoms stands for, and overwrites the sum. */
  void decode(double[] fit, int at, double[] signal, int offset) {
    if (layers.length == 0) {
      System.arraycopy(fit, at, signal, offset, dimension);
      return;
    }
    for (int i = layers.length - 1; i > 0; i--) {
      layers[i].decode(fit, at, blocks[i], 0);
      fit = blocks[i];
      at = 0;
    }
    layers[0].decode(fit, at, signal, offset);
  }

  /** The norm of what a sum of the last atoms leaves of one of the prepared signals. */
  double residualNorm(int row, double[] fit, int at) {
    decode(fit, at, residual, 0);
    ops().addScaled(-1, blocks[0], row * dimension, residual, 0, dimension);
    return ops().norm(residual, 0, dimension);
  }

  long sizeInBytes() {
    long values = dimension;
    for (double[] block : blocks) {
      values += block.length;
    }
    return Double.BYTES * values + (product == null ? 0 : product.sizeInBytes());
  }
}
