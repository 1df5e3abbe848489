package io.sparrow.learning;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.assertRefused;
import static io.sparrow.testing.Matrices.gaussian;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.sparrow.coding.Mask;
import io.sparrow.coding.Preparation;
import io.sparrow.linalg.Matrix;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeptCodesTest {
  private final Matrix signals = gaussian(new Random(1), 80, 8);

  @Test
  void areThoseThatTheModelGivesTheRawSignals() {
    for (LearnerBuilder<?> builder :
        List.of(SimCo.builder(), KSvd.builder(), Mod.builder(), Online.builder(), Jsdl.builder())) {
      builder.atoms(6).iterations(2).preparation(Preparation.none().scaled(3).centred());
      assertThrows(IllegalStateException.class, builder.build().fit(signals)::codes);
      Fit fit = builder.keepCodes(true).build().toBuilder().build().fit(signals);
      assertClose(fit.model().coder().encode(signals).toDense(), fit.codes().toDense(), 0);
    }
  }

  @Test
  void followTheMask() {
    signals.set(5, 3, Double.NaN);
    Mask mask = Mask.hidingNaN(signals);
    Fit fit = SimCo.builder().iterations(2).keepCodes(true).build().fit(signals, mask);
    assertClose(fit.model().coder().encode(signals, mask).toDense(), fit.codes().toDense(), 0);
  }

  @Test
  void needTheSignalsInMemory() {
    StreamSource unread =
        () -> {
          throw new AssertionError("opened");
        };
    Jsdl jsdl = Jsdl.builder().keepCodes(true).build();
    assertRefused("keepCodes", () -> jsdl.fit(Summary.of(signals)));
    assertRefused("keepCodes", () -> jsdl.fit(unread));
    assertRefused(
        "keepCodes", () -> Online.builder().keepCodes(true).build().newState().fit(unread));
  }
}
