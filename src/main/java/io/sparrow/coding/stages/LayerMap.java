package io.sparrow.coding.stages;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.Activation;
import io.sparrow.kernel.gemm.Panels;
import io.sparrow.kernel.gemm.Product;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.util.Arrays;

/**
 * The arithmetic of an unpenalised layer. Its atoms are orthonormal, so the least-squares step of
 * the JSDL paper's Algorithm 4 is a product. Immutable.
 */
public final class LayerMap {
  private final Matrix atoms;
  private final Panels transposed;
  private final Activation activation;
  private final double range;

  public LayerMap(Matrix atoms, Activation activation, double range) {
    Require.finite("a layer's atom", atoms);
    this.atoms = atoms.copy();
    this.activation = activation;
    this.range = Require.positive("a layer's range", range);
    transposed = new Panels(dimension(), width());
    transposed.pack(1, this.atoms.array(), 0, dimension(), true, dimension(), width());
  }

  /** The number of values that go in. */
  public int dimension() {
    return atoms.columns();
  }

  /** The number of values that come out. */
  public int width() {
    return atoms.rows();
  }

  /** Returns the atoms in a new matrix. */
  public Matrix atoms() {
    return atoms.copy();
  }

  public double range() {
    return range;
  }

  public Activation activation() {
    return activation;
  }

  /** Returns what the next layer sees of each row, in a new matrix. */
  public Matrix encode(Matrix signals) {
    Matrix next = Matrix.zeros(signals.rows(), width());
    encode(
        signals.array(),
        signals.offset(),
        signals.stride(),
        signals.rows(),
        next.array(),
        Product.forPackedOperands());
    return next;
  }

  /** Writes {@code count} rows of {@link #width} values to {@code next}. */
  public void encode(
      double[] signals, int offset, int stride, int count, double[] next, Product product) {
    product
        .left(signals, offset, stride)
        .right(transposed)
        .into(next, 0, width())
        .run(count, width(), dimension(), 1, 0);
    for (int i = 0; activation != Activation.LINEAR && i < count * width(); i++) {
      next[i] = range * activation.invert(next[i] / range);
    }
  }

  /** Writes the signal that a row of {@code next} stands for, and overwrites that row. */
  public void decode(double[] next, int at, double[] signal, int offset) {
    for (int i = at; activation != Activation.LINEAR && i < at + width(); i++) {
      next[i] = range * activation.apply(next[i] / range);
    }
    Arrays.fill(signal, offset, offset + dimension(), 0);
    ops().addRows(next, at, width(), atoms.array(), 0, dimension(), signal, offset, dimension());
  }

  /** Returns the signal that each row stands for, in a new matrix. */
  public Matrix decode(Matrix next) {
    Matrix signals = Matrix.zeros(next.rows(), dimension());
    for (int row = 0; row < next.rows(); row++) {
      decode(next.row(row), 0, signals.array(), signals.rowStart(row));
    }
    return signals;
  }
}
