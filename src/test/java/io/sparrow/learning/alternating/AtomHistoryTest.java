package io.sparrow.learning.alternating;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Omp;
import io.sparrow.learning.run.HeldSignals;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import org.junit.jupiter.api.Test;

class AtomHistoryTest {
  private final Matrix atoms = Matrix.identity(2);
  private final Factorisation state =
      new Factorisation(
          new HeldSignals(Matrix.zeros(1, 2)),
          null,
          atoms,
          new boolean[] {true, true},
          Parallelism.sequential(),
          () -> false);
  private final AtomHistory history = new AtomHistory(state, 1);

  private void add(double... signal) {
    Omp omp = Omp.builder(Dictionary.of(atoms)).sparsity(2).build();
    history.add(omp.encode(Matrix.ofRows(signal)), 1);
  }

  @Test
  void anAtomResistsByItsFadedEnergyAndTwoOrdinaryUses() {
    add(3, 0);
    assertArrayEquals(new double[] {18, 18}, state.inertia, 1e-12);
    add(0, 1);
    assertArrayEquals(new double[] {4.5 + 2, 2}, state.inertia, 1e-12);
  }

  @Test
  void anAtomIsDeadAfterOnePassWithoutUseHoweverLate() {
    for (int pass = 0; pass < 3; pass++) {
      add(1, 1);
      history.endPass();
    }
    add(1, 0);
    assertFalse(history.isDead(1));
    add(1, 0);
    assertTrue(history.isDead(1));
  }
}
