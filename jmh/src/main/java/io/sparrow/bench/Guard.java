package io.sparrow.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * CI's benchmark check. Its limits are wide: they catch a kernel that lost its vectors, not a
 * drift.
 */
public final class Guard {
  private static final double PRODUCT_FLOPS = 2.0 * 256 * 256 * 256;

  private final Forks forks;
  private final Map<String, Double> micros = new HashMap<>();
  private boolean failed;

  private Guard(Forks forks) {
    this.forks = forks;
  }

  /** Takes the jar. Exits with 1 if a check fails. */
  public static void main(String[] arguments) throws IOException {
    Guard guard = new Guard(new Forks(Path.of(arguments[0])));
    guard.check();
    System.exit(guard.failed ? 1 : 0);
  }

  private void check() throws IOException {
    double control = measure("control", "-Dsparrow.backend=scalar").bytes();
    expect("bytes of the control", control, control >= 128);
    for (String work :
        new String[] {
          "gemm-256",
          "cholesky-256",
          "qr-256",
          "omp-64x256",
          "lasso",
          "admm-100-iterations",
          "simco-iteration",
          "jsdl-encoder"
        }) {
      Sample sample = measure(work, "-Dexpected.backend=vector");
      expect("bytes of " + work, sample.bytes(), sample.bytes() == 0);
      micros.put(work, sample.micros());
    }
    double product = micros.get("gemm-256");
    atMost(
        "GEMM's time over the scalar backend's",
        product / measure("gemm-256", "-Dsparrow.backend=scalar").micros(),
        0.9);
    atMost("Cholesky's time over GEMM's", micros.get("cholesky-256") / product, 2);
    atMost("QR's time over GEMM's", micros.get("qr-256") / product, 8);
    double floor = product * 2 * 64 * 256 / PRODUCT_FLOPS;
    atMost(
        "OMP's time per signal over its product's",
        micros.get("omp-64x256") / Coding.BATCH / floor,
        20);
    atMost(
        "a SimCO iteration's time over its coding step's",
        micros.get("simco-iteration") / (10 * micros.get("omp-64x256")),
        6);
  }

  private Sample measure(String work, String property) throws IOException {
    return forks
        .run(work, property)
        .orElseThrow(() -> new IllegalStateException("the jar lacks what " + work + " calls"));
  }

  private void atMost(String name, double ratio, double limit) {
    expect(name + ", at most " + limit, ratio, ratio <= limit);
  }

  private void expect(String name, double figure, boolean holds) {
    System.out.printf(Locale.ROOT, "%-6s %s: %.2f%n", holds ? "ok" : "FAILED", name, figure);
    failed |= !holds;
  }
}
