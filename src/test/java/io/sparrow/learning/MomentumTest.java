package io.sparrow.learning;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.scaled;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.coding.Dictionary;
import io.sparrow.linalg.Matrix;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class MomentumTest {
  private final PlantedProblem problem = PlantedProblem.of(2, 1500, 20, 40, 3);

  private SimCo.Builder builder(double momentum) {
    return SimCo.builder().start(Dictionary.of(problem.start())).sparsity(3).momentum(momentum);
  }

  @Test
  void lowersTheObjectiveOfAShortFit() {
    double without = builder(0).iterations(8).build().fit(problem.signals()).report().objective();
    double with = builder(0.7).iterations(8).build().fit(problem.signals()).report().objective();
    assertTrue(with < 0.95 * without, with + " against " + without);
  }

  @Test
  void neverMovesFixedAtomsOrThoseOfAFitThatIsCutShort() {
    Matrix known = scaled(2, problem.atoms().rowRange(0, 3));
    SimCo.Builder builder = builder(0.7).fixedAtoms(Dictionary.of(known)).replaceAtoms(false);
    Matrix atoms = builder.iterations(3).build().fit(problem.signals()).model().signalAtoms();
    assertClose(known, atoms.rowRange(0, 3), 0);

    // The schedule is asked in the middle of an iteration, once the atoms have been carried on.
    AtomicBoolean stop = new AtomicBoolean();
    builder
        .iterations(9)
        .cancelWhen(stop::get)
        .mu(
            step -> {
              stop.set(step == 4);
              return 0.05;
            });
    assertClose(atoms, builder.build().fit(problem.signals()).model().signalAtoms(), 0);
  }
}
