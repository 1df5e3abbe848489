package io.sparrow.coding.greedy;

import io.sparrow.coding.StopReason;
import io.sparrow.coding.solver.Atoms;

/** OMP and ORMP, which add one atom in each round and never drop one. */
final class ForwardState extends GreedyState {
  ForwardState(Atoms atoms, Limits limits) {
    super(atoms, limits, limits.maxEntries(atoms));
  }

  @Override
  StopReason advance() {
    return addStrongest(false) ? limitReached() : StopReason.CONVERGED;
  }
}
