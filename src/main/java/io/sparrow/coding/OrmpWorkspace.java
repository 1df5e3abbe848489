package io.sparrow.coding;

import io.sparrow.kernel.Scores;
import io.sparrow.kernel.Vectors;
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
    double scale = Basis.scaleFor(Vectors.OPS.norm(signal, offset, dictionary.dimension()));
    projection.finish(codes, row, pursue(scale, correlationsAt));
  }

  private StopReason pursue(double scale, int correlationsAt) {
    while (!projection.isWithin(ormp.maxResidual)) {
      if (projection.size() == ormp.sparsity) {
        return StopReason.SPARSITY;
      }
      if (projection.isFull() || !addBest(scale, correlationsAt)) {
        return StopReason.CONVERGED;
      }
    }
    return StopReason.RESIDUAL;
  }

  private boolean addBest(double scale, int correlationsAt) {
    int width = energies.length;
    if (projection.size() > 0) {
      double[] directions = projection.directions();
      int at = projection.newestDirectionAt();
      Scores.OPS.addProducts(-1, directions, at, directions, at, energies, 0, width);
    }
    int atom = Scores.OPS.best(scale, false, correlations, correlationsAt, energies, 0, width);
    return atom >= 0 && projection.add(atom);
  }

  @Override
  public long sizeInBytes() {
    return super.sizeInBytes() + projection.sizeInBytes() + (long) Double.BYTES * energies.length;
  }
}
