package io.sparrow.coding;

import static io.sparrow.kernel.Vectors.ops;

import io.sparrow.coding.internal.Admm;
import io.sparrow.coding.internal.RidgeLadder;

/** The lasso by ADMM, over the unit-norm atoms, where atom j's penalty is λ / ‖d_j‖. */
final class AdmmLassoWorkspace extends CorrelationWorkspace implements Admm.Shrinkage {
  private final Lasso lasso;
  private final Admm admm;
  private final double[] residual;

  AdmmLassoWorkspace(Lasso lasso) {
    super(lasso);
    this.lasso = lasso;
    admm = new Admm(dictionary.atomCount(), 1);
    residual = new double[dictionary.dimension()];
  }

  @Override
  void solve(double[] signal, int offset, int correlationsAt, Codes codes, int row) {
    RidgeLadder ladder = lasso.ladder();
    int rung = 0;
    while (rung + 1 < RidgeLadder.RUNGS && 2 * ladder.rho(rung) < lasso.rho) {
      rung++;
    }
    admm.reset(ladder, 1, rung);
    System.arraycopy(correlations, correlationsAt, admm.targets, 0, ladder.size());
    boolean converged = admm.solve(this, lasso.tolerance, lasso.maxIterations);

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
  public void shrink(double[] point, double rho, double[] result) {
    for (int atom = 0; atom < result.length; atom++) {
      double threshold = lasso.lambda * dictionary.inverseNorms[atom] / rho;
      double below = lasso.nonNegative ? 0 : Math.min(0, point[atom] + threshold);
      result[atom] = Math.max(0, point[atom] - threshold) + below;
    }
  }

  @Override
  public long sizeInBytes() {
    return super.sizeInBytes() + admm.sizeInBytes() + (long) Double.BYTES * residual.length;
  }
}
