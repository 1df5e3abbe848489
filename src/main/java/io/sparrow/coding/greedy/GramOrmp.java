package io.sparrow.coding.greedy;

import io.sparrow.coding.StopReason;
import io.sparrow.coding.solver.Atoms;
import io.sparrow.coding.solver.CodeTable;
import io.sparrow.coding.solver.CorrelationSolver;
import io.sparrow.coding.solver.Signals;
import io.sparrow.kernel.pursuit.AtomScoreKernels;
import io.sparrow.kernel.rows.Vectors;
import java.util.Arrays;

/** The loop of order-recursive pursuit on the Gram matrix. */
final class GramOrmp extends CorrelationSolver {
  private final int sparsity;
  private final double maxResidual;
  private final CholeskyFit fit;

  /** The squared norm of each atom's part outside the chosen ones. */
  private final double[] energies;

  GramOrmp(Atoms atoms, Limits limits) {
    super(atoms);
    sparsity = limits.sparsity();
    maxResidual = limits.bound(atoms.dimension());
    fit = new CholeskyFit(atoms, product, limits.maxEntries(atoms));
    energies = new double[atoms.paddedCount];
  }

  @Override
  protected void solve(double[] signal, int offset, int correlationsAt, CodeTable codes, int row) {
    fit.start(signal, offset, correlations, correlationsAt);
    Arrays.fill(energies, 1);
    double scale = Signals.scaleFor(Vectors.ops().norm(signal, offset, atoms.dimension()));
    fit.finish(codes, row, pursue(scale));
  }

  private StopReason pursue(double scale) {
    while (!fit.isWithin(maxResidual)) {
      if (fit.size() == sparsity) {
        return StopReason.SPARSITY;
      }
      if (fit.isFull() || !addBest(scale)) {
        return StopReason.CONVERGED;
      }
    }
    return StopReason.RESIDUAL;
  }

  private boolean addBest(double scale) {
    int width = energies.length;
    double[] rows = fit.rows();
    if (fit.size() > 0) {
      int at = fit.newestDirectionAt();
      AtomScoreKernels.ops().addProducts(-1, rows, at, rows, at, energies, 0, width);
    }
    while (true) {
      int atom = AtomScoreKernels.ops().best(scale, false, rows, 0, energies, 0, width);
      if (atom < 0 || !fit.correlates(atom)) {
        return false;
      }
      if (fit.add(atom)) {
        return true;
      }
      // Rounding made it look best: it depends on the chosen atoms.
      energies[atom] = 0;
    }
  }

  @Override
  public long sizeInBytes() {
    return super.sizeInBytes() + fit.sizeInBytes() + (long) Double.BYTES * energies.length;
  }
}
