package io.sparrow.coding.stages;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.solver.Atoms;
import io.sparrow.coding.solver.Observed;
import io.sparrow.coding.solver.Signals;
import io.sparrow.kernel.gemm.Product;

/** One thread's scratch for taking a block of signals through a preparation and any layers. */
public final class Stages {
  public static final int BLOCK = 8 * Product.HEIGHT;

  /** What the last coder sees after {@link #encode}, a row per signal. */
  public final double[] top;

  private final Steps preparation;
  private final LayerMap[] layers;
  private final int dimension;
  private final double[] residual;

  /** The prepared signals, then what each layer makes of them. */
  private final double[][] blocks;

  /** Null without layers. */
  private final Product product;

  public Stages(Route route, Atoms atoms) {
    preparation = route.preparation();
    layers = route.layers().toArray(new LayerMap[0]);
    dimension = route.dimension(atoms);
    residual = new double[dimension];
    blocks = new double[layers.length + 1][];
    for (int i = 0; i < blocks.length; i++) {
      blocks[i] = new double[BLOCK * (i == 0 ? dimension : layers[i - 1].width())];
    }
    top = blocks[layers.length];
    product = layers.length == 0 ? null : Product.forPackedOperands();
  }

  /** Takes a block of raw signals, the first of which is row {@code first} of its batch. */
  public void prepare(
      double[] signals, int offset, int stride, int count, Observed mask, int first) {
    for (int i = 0; i < count; i++) {
      preparation.apply(
          signals, offset + i * stride, mask, first + i, blocks[0], i * dimension, dimension);
    }
  }

  /** Takes the prepared signals through the layers. */
  public void encode(int count, int first) {
    for (int i = 0; i < layers.length; i++) {
      layers[i].encode(blocks[i], 0, layers[i].dimension(), count, blocks[i + 1], product);
    }
    for (int i = 0; layers.length > 0 && i < count; i++) {
      int width = layers[layers.length - 1].width();
      Signals.checkOverflow(first + i, "taken through the layers", top, i * width, width);
    }
  }

  /** Writes the prepared signal that a sum of the last atoms stands for, and overwrites the sum. */
  public void decode(double[] fit, int at, double[] signal, int offset) {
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
  public double residualNorm(int row, double[] fit, int at) {
    decode(fit, at, residual, 0);
    ops().addScaled(-1, blocks[0], row * dimension, residual, 0, dimension);
    return ops().norm(residual, 0, dimension);
  }

  public long sizeInBytes() {
    long values = dimension;
    for (double[] block : blocks) {
      values += block.length;
    }
    return Double.BYTES * values + (product == null ? 0 : product.sizeInBytes());
  }
}
