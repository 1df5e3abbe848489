package io.sparrow.bench;

import static io.sparrow.bench.Inputs.lowRank;
import static io.sparrow.bench.Meter.seconds;

import io.sparrow.learning.Fit;
import io.sparrow.learning.Nmf;
import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.util.Arrays;

/** Non-negative matrix factorisation. */
final class NmfArea implements Area {
  private static final int ATOMS = 32;

  @Override
  public void declare(Catalogue catalogue) {
    catalogue.workload("nmf-fit", () -> shortFit());
    catalogue.gate("nmf-fit");
    catalogue.job("nmf", exchange -> toTheGoal(exchange));
  }

  private static Runnable shortFit() {
    Matrix signals = lowRank(2000, 128, 16);
    Arrays.setAll(signals.array(), i -> Math.abs(signals.array()[i]));
    Nmf learner = Nmf.builder().atoms(16).iterations(5).build();
    return () -> learner.fit(signals);
  }

  /** The time of the shortest fit that reaches the goal, its codes included, and its iterations. */
  private static double[] toTheGoal(Exchange exchange) throws IOException {
    Matrix signals = exchange.read("signals");
    double goal = exchange.read("goal").get(0, 0);
    boolean[] reached = new boolean[1];
    Nmf learner =
        Nmf.builder()
            .atoms(ATOMS)
            .keepCodes(true)
            .listener((iteration, objective) -> reached[0] = objective <= goal)
            .cancelWhen(() -> reached[0])
            .build();
    Fit[] fit = new Fit[1];
    double time = seconds(() -> fit[0] = learner.fit(signals));
    exchange.write("atoms", fit[0].model().dictionary().atoms());
    exchange.write("codes", fit[0].codes().toDense());
    return new double[] {time, fit[0].report().iterations()};
  }
}
