package io.sparrow.classify;

import static io.sparrow.kernel.Vectors.OPS;

import io.sparrow.kernel.Blocks;
import io.sparrow.kernel.Panels;
import io.sparrow.kernel.Product;
import io.sparrow.linalg.Matrix;

/** Signals packed as the columns of a kernel matrix, whose rows then come from one product. */
final class KernelColumns {
  /** Whole tiles of a product, and whole vectors. */
  private static final int PADDING = 32;

  /** The length of a row: the number of signals, padded with signals of zeros. */
  final int width;

  /** Each signal's squared norm. */
  final double[] squares;

  private final KernelFunction kernel;
  private final int dimension;
  private final Panels panels;

  KernelColumns(KernelFunction kernel, Matrix signals) {
    this.kernel = kernel;
    dimension = signals.columns();
    width = Blocks.roundUp(signals.rows(), PADDING);
    squares = new double[width];
    for (int j = 0; j < signals.rows(); j++) {
      int at = signals.rowStart(j);
      squares[j] = OPS.dot(signals.array(), at, signals.array(), at, dimension);
    }
    Matrix padded = signals;
    if (signals.rows() < width) {
      padded = Matrix.zeros(width, dimension);
      signals.copyInto(padded.rowRange(0, signals.rows()));
    }
    panels = new Panels(dimension, width);
    panels.pack(1, padded.array(), padded.offset(), padded.stride(), true, dimension, width);
  }

  /** Writes one row of {@link #width} kernel values for each of {@code count} other signals. */
  void rowsInto(double[] signals, int at, int stride, int count, double[] rows, Product product) {
    product
        .left(signals, at, stride)
        .right(panels)
        .into(rows, 0, width)
        .run(count, width, dimension, 1, 0);
    for (int i = 0; i < count; i++, at += stride) {
      kernel.apply(OPS.dot(signals, at, signals, at, dimension), squares, rows, i * width);
    }
  }
}
