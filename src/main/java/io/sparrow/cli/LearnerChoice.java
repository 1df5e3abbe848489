package io.sparrow.cli;

import io.sparrow.coding.Activation;
import io.sparrow.coding.ColumnStatistics;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Model;
import io.sparrow.coding.Penalty;
import io.sparrow.coding.Preparation;
import io.sparrow.io.archive.Archive;
import io.sparrow.learning.AlternatingBuilder;
import io.sparrow.learning.Jsdl;
import io.sparrow.learning.KSvd;
import io.sparrow.learning.LearnerBuilder;
import io.sparrow.learning.Mod;
import io.sparrow.learning.Online;
import io.sparrow.learning.Outcome;
import io.sparrow.learning.Report;
import io.sparrow.learning.SimCo;
import io.sparrow.learning.Start;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/** The learner and the preparation that the flags of {@code learn} and {@code train} ask for. */
final class LearnerChoice {
  final String method;

  /** The saved run of {@code --resume}, or null. */
  final Path resumed;

  /** The file of {@code --init} or {@code --resume}, or null. */
  final Path firstFile;

  /** The coder of the last builder, or null for JSDL. */
  CoderChoice coder;

  private final Command command;
  private final Arguments args;

  /** The model of {@code --init} or {@code --resume}, or null. */
  private final Model first;

  /** The settings of the saved run, or null. */
  private final Archive run;

  LearnerChoice(Command command, Inputs inputs, String method) throws IOException {
    this.command = command;
    this.method = method;
    args = command.args;
    args.atMostOne("--init", "--resume", "--start");
    // A run may go on in place, so these two are not among the inputs that outputs must spare.
    resumed =
        method.equals("online") && args.has("--resume") ? Path.of(args.text("--resume", "")) : null;
    firstFile =
        !method.equals("none") && args.has("--init") ? Path.of(args.text("--init", "")) : resumed;
    first = firstFile == null ? null : inputs.model(firstFile);
    run = resumed == null ? null : Archive.read(resumed).section("online_");
    if (run != null && !run.has("signals")) {
      throw new IOException(
          resumed + ": it holds no run, which --state-out saves; --init takes its atoms");
    }
  }

  /** Whether {@link #preparation} needs the statistics of the columns. */
  boolean standardises() {
    return args.has("--standardise")
        && !(run != null && first.preparation().toString().contains("standardised"));
  }

  /** Without statistics, this leaves standardising out. */
  Preparation preparation(ColumnStatistics statistics) {
    boolean standardised = args.has("--standardise");
    Preparation steps = Preparation.none().scaled(args.number("--scale", 1));
    steps = args.has("--centre") ? steps.centred() : steps;
    steps = args.has("--unit-norm") ? steps.unitNorm() : steps;
    if (statistics != null) {
      return steps.standardised(statistics);
    }
    if (first == null || standardises()) {
      return steps;
    }
    String saved = first.preparation().toString();
    if (standardised) {
      // New statistics would change what the saved atoms mean, so only the steps are compared.
      return steps.standardised(ColumnStatistics.empty(1)).toString().equals(saved)
          ? first.preparation()
          : steps;
    }
    return args.given("--scale", "--centre", "--unit-norm") ? steps : first.preparation();
  }

  /** Reads all the flags that apply to the method. */
  LearnerBuilder<?> builder() {
    LearnerBuilder<?> builder =
        switch (method) {
          case "simco" -> alternating(simco());
          case "ksvd" -> alternating(KSvd.builder().exact(args.has("--exact")));
          case "mod" -> alternating(Mod.builder());
          case "online" -> online();
          default -> jsdl();
        };
    if (args.has("--atoms") && !args.given("--layers")) {
      builder.atoms(args.integer("--atoms", 1, 0));
    }
    int iterations =
        args.integer(
            "--iterations",
            0,
            switch (method) {
              case "online" -> 10;
              case "jsdl" -> 200;
              default -> 50;
            });
    if (args.given("--iterations")) {
      builder.iterations(iterations);
    }
    if (args.has("--tolerance")) {
      builder.tolerance(args.number("--tolerance", 0));
    }
    if (args.has("--time-budget")) {
      builder.timeBudget(Duration.ofNanos((long) (1e9 * args.number("--time-budget", 0))));
    }
    return builder
        .seed(args.seed())
        .parallelism(command.parallelism)
        .listener(command.terminal.iterations(iterations));
  }

  private SimCo.Builder simco() {
    SimCo.Builder builder = SimCo.builder();
    if (args.has("--mu")) {
      builder.mu(args.number("--mu", 0));
    }
    if (args.has("--inner-iterations")) {
      builder.innerIterations(args.integer("--inner-iterations", 1, 0));
    }
    return builder.scaledGradient(!args.text("--gradient", "").equals("plain"));
  }

  private LearnerBuilder<?> alternating(AlternatingBuilder<?> builder) {
    coder = new CoderChoice(args, Map.of("coder", "omp"));
    builder.coder(coder).replaceAtoms(args.yes("--replace-atoms", true));
    return first == null ? builder.start(start()) : builder.start(firstAtoms());
  }

  private Start start() {
    String name = args.text("--start", "data");
    if (name.equals("svd")) {
      throw args.refuse("--start", "data, dct or random with --method " + method);
    }
    return Start.valueOf(name.toUpperCase(Locale.ROOT));
  }

  private LearnerBuilder<?> online() {
    coder = new CoderChoice(args, run == null ? Map.of("coder", "lasso") : first.describe());
    Online.Builder builder =
        Online.builder()
            .coder(coder)
            .batchSize(args.integer("--batch-size", 1, (int) saved("batch_size", 512)))
            .forgetting(args.number("--forgetting", saved("forgetting", 4)))
            .replaceAtoms(args.yes("--replace-atoms", saved("replace_atoms", 1) != 0))
            .nonNegativeAtoms(
                args.has("--non-negative-atoms") || saved("non_negative_atoms", 0) != 0);
    return first == null || run != null ? builder.start(start()) : builder.start(firstAtoms());
  }

  private double saved(String setting, double otherwise) {
    try {
      return run == null ? otherwise : run.number(setting);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private LearnerBuilder<?> jsdl() {
    args.atMostOne("--lambda", "--lambda-fraction", "--keep-atoms");
    boolean lasso = args.text("--last-layer", "").equals("lasso");
    Jsdl.Builder builder = Jsdl.builder().lassoLayer(lasso);
    if (args.has("--lambda")) {
      builder.lambda(args.number("--lambda", 0));
    }
    if (args.has("--lambda-fraction")) {
      builder.lambdaFraction(args.number("--lambda-fraction", 0));
    }
    if (args.has("--keep-atoms")) {
      builder.keepAtoms(args.integer("--keep-atoms", 1, 0));
    }
    if (!lasso && args.has("--penalty")) {
      builder.penalty(Penalty.named(args.text("--penalty", "")));
    }
    if (args.has("--layers")) {
      int[] widths = args.counts("--layers");
      int last = widths[widths.length - 1];
      int atoms = args.integer("--atoms", 1, last);
      if (atoms != last && atoms != widths[0]) {
        throw args.refuse("--atoms", "the first or the last of --layers; or leave it out");
      }
      builder.layers(widths).activation(Activation.named(args.text("--activation", "linear")));
    } else if (args.given("--activation")) {
      throw new UsageException("--activation needs --layers");
    }
    String start = args.text("--start", "svd");
    if (!start.equals("svd") && !start.equals("data")) {
      throw args.refuse("--start", "svd or data with --method jsdl");
    }
    return first == null
        ? builder.start(start.equals("data") ? Start.DATA : Start.SVD)
        : builder.start(firstAtoms());
  }

  /** The atoms of a model with layers start a last layer as they are, and else as signals. */
  private Dictionary firstAtoms() {
    return args.given("--layers") ? first.dictionary() : Dictionary.of(first.signalAtoms());
  }

  /** The choices that decide which flags apply, in words. */
  @Override
  public String toString() {
    if (coder != null) {
      return "--method " + method + " with --coder " + coder.name;
    }
    boolean lasso = method.equals("jsdl") && args.text("--last-layer", "").equals("lasso");
    return "--method " + method + (lasso ? " with --last-layer lasso" : "");
  }

  /** About the bytes that learning from signals in memory takes; 0 signals for a stream. */
  double bytes(double signals, double dimension) {
    double atoms = first == null ? args.counts("--atoms")[0] : first.dictionary().atomCount();
    if (method.equals("jsdl")) {
      return Double.BYTES * (signals * dimension + 6 * dimension * dimension + 12 * atoms * atoms);
    }
    return Double.BYTES * (3 * signals * dimension + 3 * atoms * atoms + 8 * atoms * dimension);
  }

  void report(Model model, Report report) {
    Terminal terminal = command.terminal;
    terminal.result("atoms", model.dictionary().atomCount());
    terminal.result("iterations", report.iterations());
    terminal.result("objective", report.objective());
    terminal.result("stopped", report.outcome().name().toLowerCase(Locale.ROOT).replace('_', '-'));
    terminal.optional("lambda", model.lambda());
    terminal.optional("condition-number", report.conditionNumber());
    int atoms = model.dictionary().atomCount();
    if (args.given("--keep-atoms") && args.counts("--keep-atoms")[0] != atoms) {
      terminal.warn(
          "no lambda that was tried leaves the atoms of --keep-atoms; the nearest leaves " + atoms);
    } else if (report.outcome() == Outcome.ITERATION_CAP
        && args.number("--tolerance", method.equals("jsdl") ? 1 : 0) > 0) {
      terminal.warn("learning reached the iteration cap before it converged; see --iterations");
    }
  }
}
