package io.sparrow.coding.lasso;

import io.sparrow.coding.StopReason;
import io.sparrow.coding.solver.Atoms;
import io.sparrow.coding.solver.CodeTable;
import io.sparrow.coding.solver.CorrelationSolver;

/** The lasso at one λ, by an {@link ActiveSet} that starts empty. */
final class ActiveSetLasso extends CorrelationSolver {
  private final ActiveSet set;

  ActiveSetLasso(Atoms atoms, LassoSettings settings) {
    super(atoms);
    set = new ActiveSet(atoms, settings, correlations, product);
  }

  @Override
  protected void solve(double[] signal, int offset, int correlationsAt, CodeTable codes, int row) {
    set.start(signal, offset, correlationsAt);
    StopReason reason = set.descend();
    int size = set.writeEntries(0, codes.indices, codes.values, row * codes.capacity);
    codes.finish(row, size, set.residualNorm(set.coefficients), reason);
  }

  @Override
  public long sizeInBytes() {
    return super.sizeInBytes() + set.sizeInBytes();
  }
}
