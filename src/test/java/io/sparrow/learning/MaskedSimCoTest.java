package io.sparrow.learning;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.assertRefused;
import static io.sparrow.testing.Matrices.gaussian;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.coding.Mask;
import io.sparrow.coding.Preparation;
import io.sparrow.linalg.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MaskedSimCoTest {
  private static final PlantedProblem PROBLEM = PlantedProblem.of(5, 1000, 20, 20, 2);

  private static Matrix damaged(double hole) {
    Matrix signals = PROBLEM.signals().copy();
    Random random = new Random(6);
    Arrays.setAll(
        signals.array(), i -> i < 20 || random.nextInt(4) == 0 ? hole : signals.array()[i]);
    return signals;
  }

  @Test
  void recoversAtomsWithAQuarterOfTheValuesMissing() {
    Matrix signals = damaged(Double.NaN);
    Fit fit = SimCo.builder().atoms(20).sparsity(2).build().fit(signals, Mask.hidingNaN(signals));
    assertTrue(PROBLEM.recovered(fit) >= 0.85, "recovered " + PROBLEM.recovered(fit));
  }

  @Test
  void hiddenValuesDoNotMatter() {
    Mask mask = Mask.hidingNaN(damaged(Double.NaN));
    for (Preparation preparation :
        List.of(Preparation.none(), Preparation.none().centred().unitNorm())) {
      SimCo learner = SimCo.builder().sparsity(2).iterations(3).preparation(preparation).build();
      assertClose(
          learner.fit(damaged(Double.NaN), mask).model().dictionary().atoms(),
          learner.fit(damaged(1e300), mask).model().dictionary().atoms(),
          0);
    }
  }

  @Test
  void aFullMaskChangesNothing() {
    Matrix signals = gaussian(new Random(7), 200, 9);
    SimCo learner = SimCo.builder().sparsity(3).start(Start.RANDOM).iterations(3).build();
    assertArrayEquals(
        learner.fit(signals).report().objectives(),
        learner.fit(signals, Mask.allObserved(200, 9)).report().objectives(),
        1e-8);
    signals.set(2, 3, Double.NaN);
    assertRefused("row 2, column 3", () -> learner.fit(signals, Mask.allObserved(200, 9)));
    assertRefused("200 x 8", () -> learner.fit(signals, Mask.allObserved(200, 8)));
  }
}
