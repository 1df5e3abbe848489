package io.sparrow.coding.lasso;

import io.sparrow.coding.solver.Atoms;
import io.sparrow.coding.solver.BatchSolver;
import io.sparrow.coding.solver.ScalableAlgorithm;

/**
 * The lasso's settings, and the choice of its solver.
 *
 * @param settings the problem
 * @param byAdmm whether ADMM solves it, and not the active set
 */
public record LassoAlgorithm(LassoSettings settings, boolean byAdmm) implements ScalableAlgorithm {
  /** The cap on the iterations where none is asked for. */
  public static int usualIterations(Atoms atoms, boolean byAdmm) {
    return 10_000 + 20 * maxEntries(atoms, byAdmm);
  }

  private static int maxEntries(Atoms atoms, boolean byAdmm) {
    // ADMM spreads a coefficient over copies of an atom.
    return byAdmm ? atoms.count() : ActiveSetLasso.capacity(atoms);
  }

  @Override
  public String name() {
    return "lasso";
  }

  @Override
  public int maxEntries(Atoms atoms) {
    return maxEntries(atoms, byAdmm);
  }

  @Override
  public LassoAlgorithm scaled(double factor) {
    return new LassoAlgorithm(settings.scaled(factor), byAdmm);
  }

  @Override
  public BatchSolver newCoreSolver(Atoms atoms) {
    return byAdmm ? new AdmmLasso(atoms, settings) : new ActiveSetLasso(atoms, settings);
  }

  @Override
  public String toString() {
    return "lasso("
        + settings
        + (byAdmm ? ", solver=ADMM, tolerance=" + settings.tolerance() : "")
        + ")";
  }
}
