package io.sparrow.coding;

import io.sparrow.kernel.pursuit.AtomScoreKernels;
import io.sparrow.kernel.rows.Vectors;
import java.util.Arrays;

/** The loop of order-recursive pursuit on the Gram matrix. */
final class OrmpWorkspace extends CorrelationWorkspace {
  private final Ormp ormp;
  private final Projection projection;

  /** The squared norm of each atom's part outside the chosen ones. */
  private final double[] energies;

  OrmpWorkspace(Ormp ormp) {
    super(ormp);
    this.ormp = ormp;
    projection = new Projection(this, ormp.maxEntries());
    energies = new double[dictionary.paddedCount];
  }

  @Override
  void solve(double[] signal, int offset, int correlationsAt, Codes codes, int row) {
    projection.start(signal, offset, correlationsAt);
    Arrays.fill(energies, 1);
    double scale = Basis.scaleFor(Vectors.ops().norm(signal, offset, dictionary.dimension()));
    projection.finish(codes, row, pursue(scale));
  }

  private StopReason pursue(double scale) {
    while (!projection.isWithin(ormp.maxResidual)) {
      if (projection.size() == ormp.sparsity) {
        return StopReason.SPARSITY;
      }
      if (projection.isFull() || !addBest(scale)) {
        return StopReason.CONVERGED;
      }
    }
    return StopReason.RESIDUAL;
  }

  private boolean addBest(double scale) {
    int width = energies.length;
    double[] rows = projection.rows();
    if (projection.size() > 0) {
      int at = projection.newestDirectionAt();
      AtomScoreKernels.ops().addProducts(-1, rows, at, rows, at, energies, 0, width);
    }
    while (true) {
      int atom = AtomScoreKernels.ops().best(scale, false, rows, 0, energies, 0, width);
      if (atom < 0 || !projection.correlates(atom)) {
        return false;
      }
      if (projection.add(atom)) {
        return true;
      }
      // Rounding made it look best: it depends on the chosen atoms.
      energies[atom] = 0;
    }
  }

  @Override
  public long sizeInBytes() {
    return super.sizeInBytes() + projection.sizeInBytes() + (long) Double.BYTES * energies.length;
  }
}
