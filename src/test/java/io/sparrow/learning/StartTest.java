package io.sparrow.learning;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.gaussian;

import io.sparrow.linalg.Matrix;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StartTest {
  private static Matrix cosinesFor(int dimension) {
    Learner unmoved = KSvd.builder().atoms(16).sparsity(2).start(Start.DCT).iterations(0).build();
    return unmoved.fit(gaussian(new Random(1), 20, dimension)).model().dictionary().atoms();
  }

  @Test
  void theCosinesAreThoseOfASquarePatchOrElseOfOneRow() {
    assertClose(Start.overcompleteDct(3, 3, 16).atoms(), cosinesFor(9), 1e-14);
    assertClose(Start.overcompleteDct(1, 8, 16).atoms(), cosinesFor(8), 1e-14);
  }
}
