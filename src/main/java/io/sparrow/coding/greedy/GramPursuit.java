package io.sparrow.coding.greedy;

import io.sparrow.coding.StopReason;
import io.sparrow.coding.solver.Atoms;
import io.sparrow.coding.solver.BatchSolver;
import io.sparrow.coding.solver.CodeTable;
import io.sparrow.coding.solver.Observed;
import io.sparrow.kernel.gemm.Product;

/** The loop of OMP and ORMP on the Gram matrix. */
final class GramPursuit extends BatchSolver {
  private static final int BLOCK = 8 * Product.HEIGHT;

  private final boolean orderRecursive;
  private final int sparsity;
  private final double maxResidual;
  private final Correlations correlations;
  private final CholeskyFit fit;

  /** Takes the signals that a Gram matrix of floats cannot resolve. Null in double precision. */
  private final BatchSolver careful;

  GramPursuit(Atoms atoms, Limits limits, boolean orderRecursive, BatchSolver careful) {
    super(atoms);
    this.orderRecursive = orderRecursive;
    this.careful = careful;
    sparsity = limits.sparsity();
    maxResidual = limits.bound(atoms.dimension());
    int capacity = limits.maxEntries(atoms);
    correlations =
        atoms.isSingle()
            ? new FloatGramCorrelations(
                atoms.floats(), atoms.dimension(), BLOCK, capacity, orderRecursive)
            : new GramCorrelations(
                atoms.doubles(), atoms.dimension(), BLOCK, capacity, orderRecursive);
    fit = new CholeskyFit(atoms, correlations, capacity);
  }

  @Override
  public void code(
      double[] signals,
      int offset,
      int stride,
      int count,
      Observed mask,
      CodeTable codes,
      int first) {
    for (int i = 0, at = offset; i < count; i++, at += stride) {
      if (i % BLOCK == 0) {
        correlations.correlate(signals, at, stride, Math.min(BLOCK, count - i));
      }
      fit.start(signals, at, i % BLOCK);
      StopReason reason = pursue();
      if (careful != null && isUnresolved(reason)) {
        careful.code(signals, at, stride, 1, null, codes, first + i);
      } else {
        fit.finish(codes, first + i, reason);
      }
    }
  }

  private StopReason pursue() {
    while (!fit.isWithin(maxResidual)) {
      if (fit.size() == sparsity) {
        return StopReason.SPARSITY;
      }
      if (fit.isFull() || !(orderRecursive ? addBest() : fit.add(fit.strongestAtom()))) {
        return StopReason.CONVERGED;
      }
    }
    return StopReason.RESIDUAL;
  }

  private boolean addBest() {
    int atom = fit.strongestAtom();
    while (atom >= 0 && fit.correlates(atom)) {
      if (fit.add(atom)) {
        return true;
      }
      // Rounding made it look best: it depends on the chosen atoms.
      correlations.retire(atom);
      atom = correlations.best();
    }
    return false;
  }

  /** Whether more digits might take an atom that was refused, or reach a bound that was missed. */
  private boolean isUnresolved(StopReason reason) {
    return fit.hasMetDependence()
        || maxResidual >= 0
            && reason != StopReason.RESIDUAL
            && (reason == StopReason.CONVERGED || fit.isNearRounding());
  }

  @Override
  public long sizeInBytes() {
    return correlations.sizeInBytes()
        + fit.sizeInBytes()
        + (careful == null ? 0 : careful.sizeInBytes());
  }
}
