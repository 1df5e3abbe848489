// Also derived in single precision.
package io.sparrow.coding.greedy;

import io.sparrow.coding.solver.AtomForms;
import io.sparrow.coding.solver.Intake;
import io.sparrow.coding.solver.Signals;
import io.sparrow.kernel.gemm.Product;
import io.sparrow.kernel.pursuit.AtomScoreKernels;
import io.sparrow.kernel.pursuit.Pursuit;
import java.util.Arrays;

/**
 * {@link Correlations} that follow from the Gram matrix, or from its rows where it is too large.
 */
final class GramCorrelations implements Correlations {
  private final Product product = Product.forPackedOperands();
  private final AtomForms atoms;
  private final Intake intake;
  private final int length;
  private final double[] gram;
  private final double[] gramRow;
  private final double[] ofBlock;
  private final double[] weights;

  /** The correlations with the residual in one row, then the directions. */
  private final double[] rows;

  /** The squared norm of each atom's part outside the chosen ones. */
  private final double[] energies;

  /** The correlations are those of the signal times this. */
  private double scale; // double in both

  private double inverseScale; // double in both

  GramCorrelations(AtomForms atoms, int dimension, int block, int capacity) {
    this.atoms = atoms;
    intake = new Intake(dimension, 0 /* float: block */);
    length = atoms.paddedCount;
    gram = atoms.gram();
    gramRow = new double[gram == null ? length : 0];
    ofBlock = new double[block * length];
    weights = new double[capacity];
    rows = new double[Math.multiplyExact(capacity + 1, length)];
    energies = new double[length];
  }

  @Override
  public void correlate(double[] signals, int offset, int stride, int count) { // double in both
    atoms.correlate(intake.feed(product, signals, offset, stride, count), count, ofBlock);
  }

  @Override
  public int start(int signal) {
    scale = intake.scale(signal);
    inverseScale = 1 / scale;
    System.arraycopy(ofBlock, signal * length, rows, 0, length);
    return Pursuit.ops().strongest(rows, 0, length);
  }

  @Override
  public double of(int atom) { // double in both
    return inverseScale * rows[atom];
  }

  @Override
  public double overlapsInto(int atom, int count, double[] overlaps, int at) { // double in both
    double outside = 1; // double in both
    for (int i = 0; i < count; i++) {
      weights[i] = -rows[(i + 1) * length + atom];
      overlaps[at + i] = weights[i];
      outside -= overlaps[at + i] * overlaps[at + i];
    }
    return outside;
  }

  @Override
  public int advance(int atom, int count, double inversePivot, double component) { // double in both
    if (gram == null) {
      atoms.gramRows(atom, 1, gramRow, product);
    }
    return Pursuit.ops()
        .advance(
            gram == null ? gramRow : gram,
            gram == null ? 0 : atom * length,
            weights,
            0,
            count,
            /* (float) */ inversePivot,
            /* (float) */ (scale * component),
            rows,
            0,
            length);
  }

  @Override
  public void discount(int count) {
    if (count == 0) {
      Arrays.fill(energies, 1);
    } else {
      int at = count * length;
      AtomScoreKernels.ops().addProducts(-1, rows, at, rows, at, energies, 0, length);
    }
  }

  @Override
  public int best(double signalNorm) { // double in both
    double factor = /* (float) */ Signals.scaleFor(scale * signalNorm);
    return AtomScoreKernels.ops().best(factor, false, rows, 0, energies, 0, length);
  }

  @Override
  public void retire(int atom) {
    energies[atom] = 0;
  }

  @Override
  public long sizeInBytes() {
    long values = (long) rows.length + ofBlock.length + gramRow.length + weights.length + length;
    return Double.BYTES * values + product.sizeInBytes() + intake.sizeInBytes();
  }
}
