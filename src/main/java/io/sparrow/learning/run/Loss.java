package io.sparrow.learning.run;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Codes;
import io.sparrow.coding.Lasso;

/** One signal's part of the objective of the learners that code by the lasso. */
public final class Loss {
  private Loss() {}

  /** What the lasso minimises, and ½‖x − Σ a_j·d_j‖² if another coder made the codes. */
  public static double of(Coder coder, Codes codes, int signal) {
    return coder instanceof Lasso lasso
        ? lasso.objective(codes, signal)
        : codes.residualNorm(signal) * codes.residualNorm(signal) / 2;
  }
}
