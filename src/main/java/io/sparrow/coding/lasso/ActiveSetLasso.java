package io.sparrow.coding.lasso;

import io.sparrow.coding.StopReason;
import io.sparrow.coding.solver.Atoms;
import io.sparrow.coding.solver.CodeTable;
import io.sparrow.coding.solver.CorrelationSolver;
import io.sparrow.linalg.Precision;

/** The lasso at one λ, by an {@link ActiveSet} that starts empty. */
final class ActiveSetLasso extends CorrelationSolver {
  private final ActiveSet set;

  private final LassoSettings settings;

  /** Takes the signals that single precision cannot resolve. Null until the first. */
  private ActiveSetLasso careful;

  ActiveSetLasso(Atoms atoms, LassoSettings settings) {
    this(atoms, settings, atoms.precision());
  }

  private ActiveSetLasso(Atoms atoms, LassoSettings settings, Precision precision) {
    super(atoms, precision);
    this.settings = settings;
    set = new ActiveSet(atoms, settings, precision, correlations, correlator);
  }

  @Override
  protected void solve(double[] signal, int offset, int correlationsAt, CodeTable codes, int row) {
    set.start(signal, offset, correlationsAt);
    StopReason reason = set.descend();
    if (set.isUnresolved()) {
      careful = careful == null ? new ActiveSetLasso(atoms, settings, Precision.DOUBLE) : careful;
      careful.code(signal, offset, atoms.dimension(), 1, null, codes, row);
      return;
    }
    int size = set.writeEntries(0, codes.indices, codes.values, row * codes.capacity);
    codes.finish(row, size, set.residualNorm(set.coefficients), reason);
  }

  @Override
  public long sizeInBytes() {
    return super.sizeInBytes() + set.sizeInBytes() + (careful == null ? 0 : careful.sizeInBytes());
  }
}
