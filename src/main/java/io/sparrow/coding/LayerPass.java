package io.sparrow.coding;

import io.sparrow.coding.internal.Layer;
import io.sparrow.kernel.Blocks;
import io.sparrow.kernel.Product;
import java.util.List;

/** One thread's scratch for taking a block of signals through any number of layers, and back. */
final class LayerPass {
  static final int BLOCK = 8 * Product.HEIGHT;

  /** What the last coder sees: a row of {@code topWidth} values per signal. */
  final double[] top;

  private final Layer[] layers;
  private final int topWidth;
  private final double[][] outputs;
  private final Product product = new Product(0, 0);

  LayerPass(List<Layer> layers, int topWidth) {
    this.layers = layers.toArray(new Layer[0]);
    this.topWidth = topWidth;
    top = new double[BLOCK * topWidth];
    outputs = new double[layers.size()][];
    for (int i = 0; i < outputs.length; i++) {
      outputs[i] = i == outputs.length - 1 ? top : new double[BLOCK * layers.get(i).width()];
    }
  }

  /** Fills {@link #top}. */
  void encode(double[] signals, int offset, int stride, int count) {
    if (layers.length == 0) {
      Blocks.copy(signals, offset, stride, top, 0, topWidth, count, topWidth);
      return;
    }
    layers[0].encode(signals, offset, stride, count, outputs[0], product);
    for (int i = 1; i < layers.length; i++) {
      layers[i].encode(outputs[i - 1], 0, layers[i].dimension(), count, outputs[i], product);
    }
  }

  /** Writes the signal that a row of {@link #top} stands for, and overwrites that row. */
  void decode(int row, double[] signal, int offset) {
    if (layers.length == 0) {
      System.arraycopy(top, row * topWidth, signal, offset, topWidth);
      return;
    }
    for (int i = layers.length - 1; i > 0; i--) {
      layers[i].decode(
          outputs[i], row * layers[i].width(), outputs[i - 1], row * layers[i].dimension());
    }
    layers[0].decode(outputs[0], row * layers[0].width(), signal, offset);
  }

  long sizeInBytes() {
    long values = top.length;
    for (int i = 0; i < outputs.length - 1; i++) {
      values += outputs[i].length;
    }
    return Double.BYTES * values + product.sizeInBytes();
  }
}
