package io.sparrow.bench;

import static io.sparrow.bench.Comparison.least;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Runs one build of the benchmarks against two jars, and says whether the second is worse. */
public final class Gate {
  private static final String USAGE =
      "usage: jmh/gate BASE.jar HEAD.jar [--include REGEX] [--threshold 0.15] [--budget MINUTES] [--json FILE]";

  /** For the pair that is running when the budget ends. */
  private static final int GRACE_MINUTES = 5;

  private Gate() {}

  /** Exits with 0 for a pass, 1 for a regression, 2 for an error and 3 for too much noise. */
  public static void main(String[] arguments) {
    try {
      System.exit(run(arguments));
    } catch (IOException | RuntimeException | Error e) {
      System.err.println("gate: " + e.getMessage());
      System.exit(2);
    }
  }

  private static int run(String[] arguments) throws IOException {
    Map<String, String> options = options(arguments);
    double threshold = Double.parseDouble(options.get("--threshold"));
    double minutes = Double.parseDouble(options.get("--budget"));
    Pattern include = Pattern.compile(options.get("--include"));
    List<Comparison> comparisons =
        Catalogue.whole().names().stream()
            .filter(include.asPredicate())
            .map(work -> new Comparison(work, threshold))
            .toList();
    if (comparisons.isEmpty() || !(threshold > 0 && minutes > 0)) {
      throw new IllegalArgumentException(
          "--include must match a benchmark, and --threshold and --budget be above 0");
    }
    Forks base = new Forks(Path.of(arguments[0]));
    Forks head = new Forks(Path.of(arguments[1]));
    String backend = base.backend();
    if (!backend.equals(head.backend())) {
      throw new IllegalStateException("base has " + backend + " but head has " + head.backend());
    }
    giveUpAfter(minutes + GRACE_MINUTES);
    long start = System.nanoTime();
    for (int round = 0; round < Comparison.MOST_PAIRS; round++) {
      for (Comparison comparison : comparisons) {
        if (comparison.wantsAnotherPair() && System.nanoTime() - start < minutes * 60e9) {
          System.err.println(comparison.work + ", pair " + (round + 1));
          // Taking turns to go first cancels a steady drift.
          boolean baseFirst = round % 2 == 0;
          Sample first = (baseFirst ? base : head).run(comparison.work).orElse(null);
          Sample second = (baseFirst ? head : base).run(comparison.work).orElse(null);
          comparison.add(baseFirst ? first : second, baseFirst ? second : first);
        }
      }
    }
    report(comparisons, backend, Path.of(options.get("--json")));
    return Comparison.status(comparisons);
  }

  /** JMH waits for ever on a workload that does not return. */
  private static void giveUpAfter(double minutes) {
    CompletableFuture.delayedExecutor(Math.round(60 * minutes), TimeUnit.SECONDS)
        .execute(
            () -> {
              System.err.println("gate: the last workload named above does not end");
              ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
              Runtime.getRuntime().halt(2);
            });
  }

  private static Map<String, String> options(String[] arguments) {
    Map<String, String> options =
        new HashMap<>(
            Map.of(
                "--include",
                "^(" + String.join("|", Catalogue.whole().gated()) + ")$",
                "--threshold",
                "0.15",
                "--budget",
                "20",
                "--json",
                "gate.json"));
    if (arguments.length < 2 || arguments.length % 2 == 1) {
      throw new IllegalArgumentException(USAGE);
    }
    for (int i = 2; i < arguments.length; i += 2) {
      if (options.replace(arguments[i], arguments[i + 1]) == null) {
        throw new IllegalArgumentException(USAGE);
      }
    }
    return options;
  }

  private static void report(List<Comparison> comparisons, String backend, Path json)
      throws IOException {
    System.out.println(
        "benchmark                 base us      head us  ratio   base B   head B  pairs  verdict");
    List<String> results = new ArrayList<>();
    for (Comparison c : comparisons) {
      Object[] cells = {
        c.work,
        least(c.base, Sample::micros),
        least(c.head, Sample::micros),
        c.ratio(),
        least(c.base, Sample::bytes),
        least(c.head, Sample::bytes),
        c.head.size(),
        c.verdict().name().toLowerCase(Locale.ROOT)
      };
      System.out.printf(Locale.ROOT, "%-20s %12.2f %12.2f %6.2f %8.0f %8.0f %6d  %s%n", cells);
      String entry =
          "  {\"benchmark\": \"%s\", \"base_us\": %f, \"head_us\": %f, \"ratio\": %f,"
              + " \"base_bytes\": %f, \"head_bytes\": %f, \"pairs\": %d, \"verdict\": \"%s\"}";
      results.add(String.format(Locale.ROOT, entry, cells).replace("NaN", "null"));
    }
    Files.writeString(
        json,
        "{\"backend\": \""
            + backend
            + "\", \"status\": "
            + Comparison.status(comparisons)
            + ", \"results\": [\n"
            + String.join(",\n", results)
            + "\n]}\n");
  }
}
