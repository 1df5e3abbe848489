package io.sparrow.bench;

import static io.sparrow.bench.Coding.oneByOne;
import static io.sparrow.bench.Inputs.lowRank;

import io.sparrow.coding.Preparation;
import io.sparrow.io.MatrixReader;
import io.sparrow.learning.Jsdl;
import io.sparrow.learning.Summary;
import io.sparrow.linalg.Matrix;
import java.io.IOException;

/** JSDL, its summary and its encoder. */
final class JsdlArea implements Area {
  @Override
  public void declare(Catalogue catalogue) {

    catalogue.workload("jsdl-fit", () -> jsdlFit());
    catalogue.request(
        "jsdl-encoder",
        () ->
            oneByOne(Jsdl.builder().atoms(50).build().fit(lowRank(300, 784, 50)).model().coder()));
    catalogue.gate("jsdl-encoder");
    catalogue.job("jsdl", exchange -> jsdl(exchange));
    catalogue.job("summary-threads", exchange -> summaryOnTwoThreads());
    catalogue.job(
        "jsdl-growth",
        exchange -> Turns.growth(signals -> Jsdl.builder().atoms(32).build().fit(signals)));
  }

  private static Runnable jsdlFit() {
    Matrix signals = lowRank(5000, 128, 32);
    Jsdl learner = Jsdl.builder().atoms(64).build();
    return () -> learner.fit(signals);
  }

  private static double[] jsdl(Exchange exchange) throws IOException {
    Jsdl learner =
        Jsdl.builder()
            .atoms(300)
            .lambda(10)
            .preparation(Preparation.none().scaled(1 / 255.0))
            .build();
    long start = System.nanoTime();
    learner.fit(() -> MatrixReader.open(exchange.file("mnist-idx3-ubyte.gz")));
    return new double[] {(System.nanoTime() - start) / 1e9};
  }

  private static double[] summaryOnTwoThreads() {
    Matrix signals = Inputs.gaussian(10_000, 784);
    return Turns.twoThreads(
        threads -> Summary.builder().parallelism(threads).add(signals).build().factor(),
        Matrix::array);
  }
}
