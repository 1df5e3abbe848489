package io.sparrow.coding.lasso;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.StopReason;
import io.sparrow.coding.admm.Admm;
import io.sparrow.coding.admm.RidgeLadder;
import io.sparrow.coding.solver.Atoms;
import io.sparrow.coding.solver.CodeTable;
import io.sparrow.coding.solver.CorrelationSolver;
import io.sparrow.linalg.Precision;

/** The lasso and the group lasso by ADMM, over the unit-norm atoms. */
final class AdmmLasso extends CorrelationSolver {
  /** ρ starts at 0.25, and ADMM adapts it. */
  private static final int FIRST_RUNG = RidgeLadder.UNIT_RUNG - 1;

  private final LassoSettings settings;
  private final RidgeLadder ladder;
  private final Admm admm;
  private final Shrinkage shrinkage;
  private final double[] residual;

  AdmmLasso(Atoms atoms, LassoSettings settings) {
    super(atoms, Precision.DOUBLE);
    this.settings = settings;
    ladder = atoms.ladder();
    admm = new Admm(atoms.count(), 1);
    shrinkage = new Shrinkage(atoms, settings);
    residual = new double[atoms.dimension()];
  }

  @Override
  protected void solve(double[] signal, int offset, int correlationsAt, CodeTable codes, int row) {
    admm.reset(ladder, 1, FIRST_RUNG);
    System.arraycopy(correlations, correlationsAt, admm.targets, 0, ladder.size());
    shrinkage.followAtoms();
    // Atoms of weight 0 may fit exactly, and ρ would then sink for want of any multiplier.
    double floor = settings.terms().weights() == null ? 0 : 0.01;
    boolean converged =
        admm.solve(shrinkage, settings.tolerance(), floor, settings.maxIterations());

    double[] code = admm.solution;
    System.arraycopy(signal, offset, residual, 0, residual.length);
    for (int atom = 0; atom < code.length; atom++) {
      code[atom] *= atoms.inverseNorms[atom];
      atoms.addAtom(-code[atom], atom, residual, 0);
    }
    StopReason reason = converged ? StopReason.CONVERGED : StopReason.ITERATION_CAP;
    codes.setDense(row, code, 0, ops().norm(residual, 0, residual.length), reason);
  }

  @Override
  public long sizeInBytes() {
    return super.sizeInBytes()
        + admm.sizeInBytes()
        + shrinkage.sizeInBytes()
        + (long) Double.BYTES * residual.length;
  }
}
