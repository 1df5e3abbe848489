package io.sparrow.cli;

import io.sparrow.coding.Activation;
import io.sparrow.coding.ColumnStatistics;
import io.sparrow.coding.Model;
import io.sparrow.coding.Penalty;
import io.sparrow.coding.Preparation;
import io.sparrow.io.internal.Archive;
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

  /** The coder of the last builder, or null for JSDL. */
  CoderChoice coder;

  private final Command command;
  private final Arguments args;

  /** The model of {@code --init} or {@code --resume}, or null. */
  private final Model first;

  /** The settings of the saved run, or null. */
  private final Archive run;

  static void declare(Command command, Flag method) {
    command.accept(
        "Learning",
        method,
        Flag.ATOMS,
        Flag.INIT,
        Flag.START,
        Flag.ITERATIONS,
        Flag.TOLERANCE,
        Flag.TIME_BUDGET,
        Flag.SEED,
        Flag.REPLACE_ATOMS,
        Flag.MU,
        Flag.INNER_ITERATIONS,
        Flag.GRADIENT,
        Flag.EXACT,
        Flag.BATCH_SIZE,
        Flag.FORGETTING,
        Flag.NON_NEGATIVE_ATOMS,
        Flag.LAMBDA,
        Flag.LAMBDA_FRACTION,
        Flag.KEEP_ATOMS,
        Flag.PENALTY,
        Flag.LAYERS,
        Flag.ACTIVATION,
        Flag.LAST_LAYER);
    command.accept(
        "Coding, except for jsdl",
        Flag.LEARNING_CODER,
        Flag.SPARSITY,
        Flag.MAX_RESIDUAL,
        Flag.NON_NEGATIVE,
        Flag.SOLVER);
    command.accept(
        "Preparation, which the model repeats",
        Flag.SCALE,
        Flag.STANDARDISE,
        Flag.CENTRE,
        Flag.UNIT_NORM);
  }

  LearnerChoice(Command command, Inputs inputs, String method) throws IOException {
    this.command = command;
    this.method = method;
    args = command.args;
    args.atMostOne(Flag.INIT, Flag.RESUME, Flag.START);
    // A run may go on in place, so these two are not among the inputs that outputs must spare.
    resumed =
        method.equals("online") && args.has(Flag.RESUME)
            ? Path.of(args.text(Flag.RESUME, ""))
            : null;
    Path file =
        !method.equals("none") && args.has(Flag.INIT) ? Path.of(args.text(Flag.INIT, "")) : resumed;
    first = file == null ? null : inputs.model(file);
    run = resumed == null ? null : Archive.read(resumed).section("online_");
    if (run != null && !run.has("signals")) {
      throw new IOException(
          resumed + ": it holds no run, which --state-out saves; --init takes its atoms");
    }
  }

  /** Whether {@link #preparation} needs the statistics of the columns. */
  boolean standardises() {
    return args.has(Flag.STANDARDISE)
        && !(run != null && first.preparation().toString().contains("standardised"));
  }

  /** Without statistics, this leaves standardising out. */
  Preparation preparation(ColumnStatistics statistics) {
    boolean standardised = args.has(Flag.STANDARDISE);
    Preparation steps = Preparation.none().scaled(args.number(Flag.SCALE, 1));
    steps = args.has(Flag.CENTRE) ? steps.centred() : steps;
    steps = args.has(Flag.UNIT_NORM) ? steps.unitNorm() : steps;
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
    return args.given(Flag.SCALE, Flag.CENTRE, Flag.UNIT_NORM) ? steps : first.preparation();
  }

  /** Reads all the flags that apply to the method. */
  LearnerBuilder<?> builder() {
    LearnerBuilder<?> builder =
        switch (method) {
          case "simco" -> alternating(simco());
          case "ksvd" -> alternating(KSvd.builder().exact(args.has(Flag.EXACT)));
          case "mod" -> alternating(Mod.builder());
          case "online" -> online();
          default -> jsdl();
        };
    if (args.has(Flag.ATOMS) && !args.given(Flag.LAYERS)) {
      builder.atoms(args.integer(Flag.ATOMS, 1, 0));
    }
    int iterations =
        args.integer(
            Flag.ITERATIONS,
            0,
            switch (method) {
              case "online" -> 10;
              case "jsdl" -> 200;
              default -> 50;
            });
    if (args.given(Flag.ITERATIONS)) {
      builder.iterations(iterations);
    }
    if (args.has(Flag.TOLERANCE)) {
      builder.tolerance(args.number(Flag.TOLERANCE, 0));
    }
    if (args.has(Flag.TIME_BUDGET)) {
      builder.timeBudget(Duration.ofNanos((long) (1e9 * args.number(Flag.TIME_BUDGET, 0))));
    }
    return builder
        .seed(args.seed())
        .parallelism(command.parallelism)
        .listener(
            (iteration, objective) ->
                command.terminal.progress("iteration", iteration, iterations));
  }

  private SimCo.Builder simco() {
    SimCo.Builder builder = SimCo.builder();
    if (args.has(Flag.MU)) {
      builder.mu(args.number(Flag.MU, 0));
    }
    if (args.has(Flag.INNER_ITERATIONS)) {
      builder.innerIterations(args.integer(Flag.INNER_ITERATIONS, 1, 0));
    }
    return builder.scaledGradient(!args.text(Flag.GRADIENT, "").equals("plain"));
  }

  private LearnerBuilder<?> alternating(AlternatingBuilder<?> builder) {
    coder = new CoderChoice(args, Map.of("coder", "omp"));
    builder.coder(coder).replaceAtoms(args.yes(Flag.REPLACE_ATOMS, true));
    return first == null ? builder.start(start()) : builder.start(first.dictionary());
  }

  private Start start() {
    String name = args.text(Flag.START, "data");
    if (name.equals("svd")) {
      throw args.refuse(Flag.START, "data, dct or random with --method " + method);
    }
    return Start.valueOf(name.toUpperCase(Locale.ROOT));
  }

  private LearnerBuilder<?> online() {
    coder = new CoderChoice(args, run == null ? Map.of("coder", "lasso") : first.describe());
    Online.Builder builder =
        Online.builder()
            .coder(coder)
            .batchSize(args.integer(Flag.BATCH_SIZE, 1, (int) saved("batch_size", 512)))
            .forgetting(args.number(Flag.FORGETTING, saved("forgetting", 4)))
            .replaceAtoms(args.yes(Flag.REPLACE_ATOMS, saved("replace_atoms", 1) != 0))
            .nonNegativeAtoms(
                args.has(Flag.NON_NEGATIVE_ATOMS) || saved("non_negative_atoms", 0) != 0);
    return first == null || run != null
        ? builder.start(start())
        : builder.start(first.dictionary());
  }

  private double saved(String setting, double otherwise) {
    try {
      return run == null ? otherwise : run.number(setting);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private LearnerBuilder<?> jsdl() {
    args.atMostOne(Flag.LAMBDA, Flag.LAMBDA_FRACTION, Flag.KEEP_ATOMS);
    boolean lasso = args.text(Flag.LAST_LAYER, "").equals("lasso");
    Jsdl.Builder builder = Jsdl.builder().lassoLayer(lasso);
    if (args.has(Flag.LAMBDA)) {
      builder.lambda(args.number(Flag.LAMBDA, 0));
    }
    if (args.has(Flag.LAMBDA_FRACTION)) {
      builder.lambdaFraction(args.number(Flag.LAMBDA_FRACTION, 0));
    }
    if (args.has(Flag.KEEP_ATOMS)) {
      builder.keepAtoms(args.integer(Flag.KEEP_ATOMS, 1, 0));
    }
    if (!lasso && args.has(Flag.PENALTY)) {
      builder.penalty(Penalty.named(args.text(Flag.PENALTY, "")));
    }
    if (args.has(Flag.LAYERS)) {
      int[] widths = args.counts(Flag.LAYERS);
      int last = widths[widths.length - 1];
      if (args.integer(Flag.ATOMS, 1, last) != last) {
        throw args.refuse(Flag.ATOMS, last + ", the last of --layers; or leave it out");
      }
      builder.layers(widths).activation(Activation.named(args.text(Flag.ACTIVATION, "linear")));
    } else if (args.given(Flag.ACTIVATION)) {
      throw new UsageException("--activation needs --layers");
    }
    String start = args.text(Flag.START, "svd");
    if (!start.equals("svd") && !start.equals("data")) {
      throw args.refuse(Flag.START, "svd or data with --method jsdl");
    }
    return first == null
        ? builder.startFromData(start.equals("data"))
        : builder.start(first.dictionary());
  }

  /** The choices that decide which flags apply, in words. */
  @Override
  public String toString() {
    if (coder != null) {
      return "--method " + method + " with --coder " + coder.name;
    }
    boolean lasso = method.equals("jsdl") && args.text(Flag.LAST_LAYER, "").equals("lasso");
    return "--method " + method + (lasso ? " with --last-layer lasso" : "");
  }

  /** About the bytes that learning from signals in memory takes; 0 signals for a stream. */
  double bytes(double signals, double dimension) {
    double atoms = first == null ? args.counts(Flag.ATOMS)[0] : first.dictionary().atomCount();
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
    terminal.result("stopped", Terminal.word(report.outcome()));
    model.lambda().ifPresent(lambda -> terminal.result("lambda", lambda));
    report.conditionNumber().ifPresent(number -> terminal.result("condition-number", number));
    int atoms = model.dictionary().atomCount();
    if (args.given(Flag.KEEP_ATOMS) && args.counts(Flag.KEEP_ATOMS)[0] != atoms) {
      terminal.warn(
          "no lambda that was tried leaves the atoms of --keep-atoms; the nearest leaves " + atoms);
    } else if (report.outcome() == Outcome.ITERATION_CAP
        && args.number(Flag.TOLERANCE, method.equals("jsdl") ? 1 : 0) > 0) {
      terminal.warn("learning reached the iteration cap before it converged; see --iterations");
    }
  }
}
