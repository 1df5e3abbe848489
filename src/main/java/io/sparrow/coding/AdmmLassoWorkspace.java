package io.sparrow.coding;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.joint.Admm;
import io.sparrow.coding.joint.RidgeLadder;

/** The lasso by ADMM, over the unit-norm atoms, where atom j's penalty is λ / ‖d_j‖. */
final class AdmmLassoWorkspace extends CorrelationWorkspace {
  /** ρ starts at 0.25, and ADMM adapts it. */
  private static final int FIRST_RUNG = RidgeLadder.UNIT_RUNG - 1;

  private final Lasso lasso;
  private final Admm admm;
  private final double[] residual;

  AdmmLassoWorkspace(Lasso lasso) {
    super(lasso);
    this.lasso = lasso;
    admm = new Admm(dictionary.atomCount(), 1);
    admm.nonNegative = lasso.nonNegative;
    residual = new double[dictionary.dimension()];
  }

  @Override
  void solve(double[] signal, int offset, int correlationsAt, Codes codes, int row) {
    RidgeLadder ladder = lasso.ladder();
    admm.reset(ladder, 1, FIRST_RUNG);
    System.arraycopy(correlations, correlationsAt, admm.targets, 0, ladder.size());
    ops().scale(lasso.lambda, dictionary.inverseNorms, 0, admm.weights, 0, ladder.size());
    boolean converged = admm.solve(lasso.tolerance, lasso.maxIterations);

    double[] code = admm.solution;
    System.arraycopy(signal, offset, residual, 0, residual.length);
    for (int atom = 0; atom < code.length; atom++) {
      code[atom] *= dictionary.inverseNorms[atom];
      dictionary.addAtom(-code[atom], atom, residual, 0);
    }
    StopReason reason = converged ? StopReason.CONVERGED : StopReason.ITERATION_CAP;
    codes.setDense(row, code, 0, ops().norm(residual, 0, residual.length), reason);
  }

  @Override
  public long sizeInBytes() {
    return super.sizeInBytes() + admm.sizeInBytes() + (long) Double.BYTES * residual.length;
  }
}
