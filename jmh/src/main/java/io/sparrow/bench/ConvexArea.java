package io.sparrow.bench;

import static io.sparrow.bench.Coding.BATCH;
import static io.sparrow.bench.Coding.batch;
import static io.sparrow.bench.Coding.group;
import static io.sparrow.bench.Inputs.dictionary;

import io.sparrow.coding.Dictionary;
import io.sparrow.coding.JointCoder;
import io.sparrow.coding.Lasso;
import io.sparrow.coding.Penalty;
import io.sparrow.linalg.Matrix;
import java.io.IOException;

/** The lasso and joint coding. */
final class ConvexArea implements Area {
  private static final double LAMBDA = 0.15;

  @Override
  public void declare(Catalogue catalogue) {

    catalogue.workload(
        "lasso", () -> batch(Lasso.builder(dictionary(256, 64)).lambda(LAMBDA).build(), BATCH));
    catalogue.workload("admm-100-iterations", () -> admm());
    catalogue.gate("lasso", "admm-100-iterations");
    catalogue.job("lasso", exchange -> lasso(exchange));
    catalogue.job("joint", exchange -> joint(exchange));
  }

  private static Runnable admm() {
    return group(
        JointCoder.builder(dictionary(128, 64))
            .penalty(Penalty.l21())
            .lambda(0.5)
            .tolerance(1e-300)
            .maxIterations(100)
            .build());
  }

  private static double[] lasso(Exchange exchange) throws IOException {
    Matrix signals = exchange.read("signals");
    Matrix atoms = exchange.read("atoms");
    return exchange.timeCoding(
        () -> Lasso.builder(Dictionary.of(atoms)).lambda(LAMBDA).build().encode(signals));
  }

  private static double[] joint(Exchange exchange) throws IOException {
    Matrix signals = exchange.read("signals");
    Matrix atoms = exchange.read("atoms");
    return exchange.timeCoding(
        () ->
            JointCoder.builder(Dictionary.of(atoms))
                .penalty(Penalty.l21())
                .lambda(10)
                .tolerance(1e-6)
                .build()
                .encode(signals));
  }
}
