package io.sparrow.coding.greedy;

import io.sparrow.coding.StopReason;
import io.sparrow.coding.solver.Atoms;
import io.sparrow.coding.solver.CodeTable;
import io.sparrow.coding.solver.CorrelationSolver;

/** The loop of orthogonal matching pursuit on the Gram matrix. */
final class GramOmp extends CorrelationSolver {
  private final int sparsity;
  private final double maxResidual;
  private final CholeskyFit fit;

  GramOmp(Atoms atoms, Limits limits) {
    super(atoms);
    sparsity = limits.sparsity();
    maxResidual = limits.bound(atoms.dimension());
    fit = new CholeskyFit(atoms, product, limits.maxEntries(atoms));
  }

  @Override
  protected void solve(double[] signal, int offset, int correlationsAt, CodeTable codes, int row) {
    fit.start(signal, offset, correlations, correlationsAt);
    fit.finish(codes, row, pursue());
  }

  private StopReason pursue() {
    while (!fit.isWithin(maxResidual)) {
      if (fit.size() == sparsity) {
        return StopReason.SPARSITY;
      }
      if (fit.isFull() || !fit.add(fit.strongestAtom())) {
        return StopReason.CONVERGED;
      }
    }
    return StopReason.RESIDUAL;
  }

  @Override
  public long sizeInBytes() {
    return super.sizeInBytes() + fit.sizeInBytes();
  }
}
