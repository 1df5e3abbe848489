package io.sparrow.coding.greedy;

import io.sparrow.coding.solver.Atoms;
import io.sparrow.coding.solver.ScalableAlgorithm;
import java.util.OptionalDouble;

/**
 * Where a greedy coder stops.
 *
 * @param sparsity the most atoms in a code
 * @param maxResidual the bound on the Euclidean norm of the residual
 * @param maxRmsResidual the bound on its root mean square over the observed values
 */
public record Limits(int sparsity, OptionalDouble maxResidual, OptionalDouble maxRmsResidual) {
  /** The most entries that a code can have. */
  public int maxEntries(Atoms atoms) {
    return Math.min(sparsity, Math.min(atoms.dimension(), atoms.count()));
  }

  Limits scaled(double factor) {
    return new Limits(sparsity, scaled(maxResidual, factor), scaled(maxRmsResidual, factor));
  }

  private static OptionalDouble scaled(OptionalDouble bound, double factor) {
    return bound.stream().map(value -> ScalableAlgorithm.times(value, factor)).findAny();
  }

  boolean boundsResidual() {
    return maxResidual.isPresent() || maxRmsResidual.isPresent();
  }

  /** The norm at which a signal with this many observed values is done; negative for none. */
  double bound(int observed) {
    double byRms =
        maxRmsResidual.isPresent() ? maxRmsResidual.getAsDouble() * Math.sqrt(observed) : -1;
    return Math.max(maxResidual.orElse(-1), byRms);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("sparsity=").append(sparsity);
    maxResidual.ifPresent(norm -> text.append(", maxResidual=").append(norm));
    maxRmsResidual.ifPresent(rms -> text.append(", maxRmsResidual=").append(rms));
    return text.toString();
  }
}
