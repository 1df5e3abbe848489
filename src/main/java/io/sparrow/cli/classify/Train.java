package io.sparrow.cli.classify;

import io.sparrow.classify.Classifier;
import io.sparrow.classify.CrossValidation;
import io.sparrow.classify.Labels;
import io.sparrow.classify.LcKsvd;
import io.sparrow.classify.NearestNeighbour;
import io.sparrow.classify.Pipeline;
import io.sparrow.classify.Src;
import io.sparrow.classify.Svm;
import io.sparrow.classify.Trainer;
import io.sparrow.cli.coding.CoderChoice;
import io.sparrow.cli.command.Command;
import io.sparrow.cli.flags.Flag;
import io.sparrow.cli.flags.Syntax;
import io.sparrow.cli.learning.LearnerChoice;
import io.sparrow.cli.tables.Inputs;
import io.sparrow.cli.tables.Signals;
import io.sparrow.coding.ColumnStatistics;
import io.sparrow.learning.Learner;
import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Trains a pipeline, with the settings that cross-validation picks from the flags' lists. */
public final class Train extends Command {
  private static final Syntax SYNTAX =
      Syntax.of("train", "DATA")
          .usually("--labels LABELS -o MODEL")
          .about(
              "Learn a dictionary and a classifier on its codes.",
              "Cross-validation picks from a list of values, such as --c 1,10,100, for any of",
              "--atoms --lambda --lambda-fraction --keep-atoms --sparsity --mu --alpha --beta",
              "--c --gamma --relative-gamma --degree.")
          .flags(
              "Files and method",
              Flag.output("the model, an .npz file"),
              Flag.value("--labels", "FILE", "a label for each signal"),
              Flag.choice(
                  "--method",
                  "jsdl|simco|ksvd|mod|online|nmf|none",
                  "default: jsdl; none classifies signals"))
          .flags(
              "Classifying",
              Flag.choice("--classifier", "svm|nn|src|lc-ksvd", "default: svm"),
              Flag.toggle("--unit-norm-codes", "give each code unit norm"),
              Flag.choice("--kernel", "rbf|poly|linear", "svm: default: rbf"),
              Flag.value("--c", "C", "svm: the cost of an error; default: 10"),
              Flag.value("--gamma", "G", "rbf, poly: default: 1 / (values x variance)"),
              Flag.value("--relative-gamma", "F", "rbf, poly: gamma as a multiple of its default"),
              Flag.value("--degree", "N", "poly: default: 3"),
              Flag.value("--alpha", "A", "lc-ksvd: label consistency; default: 0.1; 0 is D-KSVD"),
              Flag.value("--beta", "B", "lc-ksvd: the weight of errors; default: 1"),
              Flag.value("--folds", "N", "for cross-validation; default: 5"))
          .flags(LearnerChoice.FLAGS)
          .flags(LearnerChoice.CODER_FLAGS)
          .flags(LearnerChoice.PREPARATION_FLAGS)
          .flags(Inputs.FLAGS)
          .example("digits.npy --labels digits.txt -o model.npz --atoms 30,50 --c 1,10");

  /** The flags that take a list, in the order of the grid's loops, from the outside in. */
  private static final List<String> TUNABLE =
      List.of(
          "--atoms",
          "--lambda",
          "--lambda-fraction",
          "--keep-atoms",
          "--sparsity",
          "--mu",
          "--alpha",
          "--beta",
          "--c",
          "--gamma",
          "--relative-gamma",
          "--degree");

  private LearnerChoice choice;
  private String classifier;
  private List<Map<String, String>> learnerPoints;
  private List<Map<String, String>> classifierPoints;

  @Override
  public Syntax syntax() {
    return SYNTAX;
  }

  @Override
  protected void run() throws IOException {
    args.require("-o");
    requireModelNames("-o");
    Path data = args.operand(0);
    Inputs inputs = new Inputs(args, terminal);
    classifier = args.text("--classifier", "svm");
    choice = new LearnerChoice(method(), args, inputs, terminal, parallelism);
    // With no learner, flags such as --atoms are the classifier's.
    int split = learns() ? TUNABLE.indexOf("--alpha") : 0;
    learnerPoints = grid(TUNABLE.subList(0, split));
    classifierPoints = grid(TUNABLE.subList(split, TUNABLE.size()));
    CrossValidation search = search();
    String kernel = classifier.equals("svm") ? " --kernel " + args.text("--kernel", "rbf") : "";
    start("--classifier " + classifier + kernel + " on " + choice, data, "-o");

    List<String> names = inputs.labels();
    try (Signals signals = inputs.signals(data)) {
      if (names == null && !signals.reader().hasLabels()) {
        args.require("--labels");
      }
      choice.requireOrder(signals.reader().headings(), data);
      signals.all();
      Matrix values = signals.complete();
      Labels labels =
          Labels.of(names == null ? signals.labels() : inputs.oneEach(names, values.rows(), data));
      bytesNeeded =
          choice.bytes(values.rows(), values.columns()) + 24.0 * values.rows() * values.columns();
      boolean validates =
          learnerPoints.size() * classifierPoints.size() > 1 || args.given("--folds");
      Pipeline pipeline = validates ? choose(search.run(values, labels, parallelism)) : pipeline();
      Classifier trained = pipeline.fit(values, labels, parallelism);
      trained.withHeadings(signals.reader().headings()).save(outputs.draft("-o"));
      report(trained, values.rows());
    }
  }

  /** SRC and LC-KSVD bring a dictionary of their own. */
  private String method() {
    if (classifier.equals("lc-ksvd")) {
      if (!args.text("--method", "none").equals("none")) {
        throw args.refuse("--method", "none with --classifier lc-ksvd, which learns its own atoms");
      }
      return "none";
    }
    boolean learns =
        !classifier.equals("src") || args.given("--atoms", "--layers", "--keep-atoms", "--init");
    return args.text("--method", learns ? "jsdl" : "none");
  }

  /** Every combination of the lists among these flags, with the last flag changing fastest. */
  private List<Map<String, String>> grid(List<String> tunable) {
    List<Map<String, String>> points = List.of(Map.of());
    for (String flag : tunable) {
      String[] values = args.peek(flag).split(",", -1);
      List<Map<String, String>> longer = new ArrayList<>();
      for (Map<String, String> point : points) {
        for (String value : values) {
          longer.add(new LinkedHashMap<>(point));
          longer.get(longer.size() - 1).put(flag, value);
        }
      }
      points = values.length > 1 ? longer : points;
    }
    return points;
  }

  /** Builds every point, which also reads and checks its flags. */
  private CrossValidation search() {
    List<Trainer> trainers = new ArrayList<>();
    for (Map<String, String> point : classifierPoints) {
      args.set(point);
      trainers.add(trainer());
    }
    List<Learner> learners = new ArrayList<>();
    double[] positions = new double[learnerPoints.size()];
    int mostAtoms = 0;
    for (int i = 0; learns() && i < positions.length; i++) {
      args.set(learnerPoints.get(i));
      learners.add(choice.builder().build());
      positions[i] = i;
      mostAtoms = Math.max(mostAtoms, args.counts("--atoms")[0]);
    }
    CrossValidation.Builder search = CrossValidation.builder(pipeline()).classifiers(trainers);
    if (learns()) {
      // More than K and lambda may vary, so a learner's position stands in for its lambda.
      search.learners(new int[] {mostAtoms}, positions, (atoms, at) -> learners.get(at.intValue()));
    }
    return search.folds(args.integer("--folds", 2, 5)).seed(args.seed()).build();
  }

  /** Reports each trial, and returns the best pipeline. */
  private Pipeline choose(List<CrossValidation.Score> scores) {
    CrossValidation.Score best = CrossValidation.best(scores);
    for (int i = 0; i < scores.size(); i++) {
      StringBuilder settings = new StringBuilder();
      for (String flag : point(i).keySet()) {
        settings.append(' ').append(flag).append(' ').append(point(i).get(flag));
      }
      terminal.result("trial-" + (i + 1), scores.get(i).accuracy() + settings.toString());
      if (scores.get(i).failure().isPresent()) {
        terminal.warn("left out" + settings + ": " + scores.get(i).failure().get());
      }
    }
    Map<String, String> chosen = point(scores.indexOf(best));
    args.set(chosen);
    for (String flag : chosen.keySet()) {
      terminal.result("best" + flag.substring(1), chosen.get(flag));
    }
    terminal.result("validation-accuracy", best.accuracy());
    return best.pipeline();
  }

  private Map<String, String> point(int trial) {
    Map<String, String> point =
        new LinkedHashMap<>(learnerPoints.get(trial / classifierPoints.size()));
    point.putAll(classifierPoints.get(trial % classifierPoints.size()));
    return point;
  }

  private boolean learns() {
    return !choice.method().equals("none");
  }

  private Pipeline pipeline() {
    Pipeline.Builder builder =
        Pipeline.builder()
            .preparation(choice.preparation(null))
            .unitNormCodes(args.has("--unit-norm-codes"))
            .classifier(trainer());
    if (choice.standardises()) {
      builder.preparationFrom(signals -> choice.preparation(ColumnStatistics.of(signals)));
    }
    return (learns() ? builder.learner(choice.builder().build()) : builder).build();
  }

  private Trainer trainer() {
    return switch (classifier) {
      case "svm" -> svm();
      case "nn" -> NearestNeighbour.create();
      case "src" -> learns() ? Src.create() : Src.withCoder(CoderChoice.ofLasso(args, 0.01));
      default -> lcKsvd();
    };
  }

  private Trainer svm() {
    args.atMostOne("--gamma", "--relative-gamma");
    String kernel = args.text("--kernel", "rbf");
    boolean linear = kernel.equals("linear");
    boolean poly = kernel.equals("poly");
    Svm.Builder builder =
        Svm.builder()
            .kernel(linear ? Svm.Kernel.LINEAR : poly ? Svm.Kernel.POLYNOMIAL : Svm.Kernel.RBF);
    if (args.has("--c")) {
      builder.c(args.number("--c"));
    }
    if (!linear && args.has("--gamma")) {
      builder.gamma(args.number("--gamma"));
    }
    if (!linear && args.has("--relative-gamma")) {
      builder.relativeGamma(args.number("--relative-gamma"));
    }
    if (poly && args.has("--degree")) {
      builder.degree(args.integer("--degree", 1));
    }
    return builder.build();
  }

  private Trainer lcKsvd() {
    LcKsvd.Builder builder = LcKsvd.builder().seed(args.seed());
    if (args.has("--atoms")) {
      builder.atoms(args.integer("--atoms", 1));
    }
    if (args.has("--sparsity")) {
      builder.sparsity(args.integer("--sparsity", 1));
    }
    if (args.has("--iterations")) {
      builder.iterations(args.integer("--iterations", 0));
    }
    if (args.has("--alpha")) {
      builder.alpha(args.number("--alpha"));
    }
    return (args.has("--beta") ? builder.beta(args.number("--beta")) : builder).build();
  }

  private void report(Classifier trained, int signals) {
    terminal.result("signals", signals);
    terminal.results(trained.describe());
    if (trained.model().isPresent() && trained.report().isPresent()) {
      choice.report(trained.model().get(), trained.report().get());
    }
    if (trained.classes().size() == 1) {
      terminal.warn("the labels have one class only, which is then every answer");
    }
    warnOfLookalikes(trained.classes());
    if (!trained.converged()) {
      terminal.warn(
          "the SVM reached its iteration cap; lower --c, or add --standardise or --unit-norm");
    }
  }

  /** Labels are taken as typed, so a slip makes a class of its own. */
  private void warnOfLookalikes(List<String> classes) {
    Map<String, String> seen = new HashMap<>();
    for (String label : classes) {
      String plain = Normalizer.normalize(label, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
      String twin = seen.put(plain.replaceAll("\\s|\\.$", ""), label);
      if (twin != null) {
        terminal.warn(
            "the labels \"" + twin + "\" and \"" + label + "\" look alike, but are two classes");
      }
    }
  }
}
