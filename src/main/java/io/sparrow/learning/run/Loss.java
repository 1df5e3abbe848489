package io.sparrow.learning.run;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Codes;
import io.sparrow.coding.Lasso;

/** One signal's part of the objective of the learners that code by the lasso. */
public final class Loss {
  private Loss() {}

  /** ½‖x − Σ a_j·d_j‖², plus λ·Σ|a_j| if the coder that made the codes is the lasso. */
  public static double of(Coder coder, Codes codes, int signal) {
    double lambda = coder instanceof Lasso lasso ? lasso.lambda() : 0;
    double loss = codes.residualNorm(signal) * codes.residualNorm(signal) / 2;
    for (int entry = 0; entry < codes.size(signal); entry++) {
      loss += lambda * Math.abs(codes.value(signal, entry));
    }
    return loss;
  }
}
