package io.sparrow.cli;

import io.sparrow.classify.Classifier;
import io.sparrow.classify.CrossValidation;
import io.sparrow.classify.Labels;
import io.sparrow.classify.LcKsvd;
import io.sparrow.classify.NearestNeighbour;
import io.sparrow.classify.Pipeline;
import io.sparrow.classify.Src;
import io.sparrow.classify.Svm;
import io.sparrow.classify.Trainer;
import io.sparrow.coding.ColumnStatistics;
import io.sparrow.learning.Learner;
import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Trains a pipeline, with the settings that cross-validation picks from the flags' lists. */
final class Train extends Command {
  /** The flags that take a list, in the order of the grid's loops, from the outside in. */
  private static final List<Flag> TUNABLE =
      List.of(
          Flag.ATOMS,
          Flag.LAMBDA,
          Flag.LAMBDA_FRACTION,
          Flag.KEEP_ATOMS,
          Flag.SPARSITY,
          Flag.MU,
          Flag.ALPHA,
          Flag.BETA,
          Flag.C,
          Flag.GAMMA,
          Flag.RELATIVE_GAMMA,
          Flag.DEGREE);

  private static final int FIRST_OF_SVM = TUNABLE.indexOf(Flag.C);

  private LearnerChoice choice;
  private String classifier;

  Train() {
    super(
        "train DATA --labels LABELS -o MODEL",
        "Learn a dictionary and a classifier on its codes.\nCross-validation picks from a list of values, such as --c 1,10,100, for any of\n"
            + "--atoms --lambda --lambda-fraction --keep-atoms --sparsity --mu --alpha --beta\n--c --gamma --relative-gamma --degree.",
        "train digits.npy --labels digits.txt -o model.npz --atoms 30,50 --c 1,10");
    accept("Files", Flag.OUTPUT, Flag.LABELS);
    accept(
        "Classifying",
        Flag.CLASSIFIER,
        Flag.UNIT_NORM_CODES,
        Flag.KERNEL,
        Flag.C,
        Flag.GAMMA,
        Flag.RELATIVE_GAMMA,
        Flag.DEGREE,
        Flag.ALPHA,
        Flag.BETA,
        Flag.FOLDS);
    LearnerChoice.declare(this, Flag.FEATURES);
    Inputs.declare(this);
  }

  @Override
  void run() throws IOException {
    args.require(Flag.OUTPUT);
    requireModelNames(Flag.OUTPUT);
    Path data = args.operand(0);
    Inputs inputs = new Inputs(args);
    classifier = args.text(Flag.CLASSIFIER, "svm");
    choice = new LearnerChoice(this, inputs, method());
    List<Map<Flag, String>> learners = grid(TUNABLE.subList(0, FIRST_OF_SVM));
    List<Map<Flag, String>> machines = grid(TUNABLE.subList(FIRST_OF_SVM, TUNABLE.size()));
    boolean validates = learners.size() * machines.size() > 1 || args.given(Flag.FOLDS);
    List<CrossValidation> searches = searches(learners);
    for (Map<Flag, String> machine : machines) {
      machine.forEach(args::set);
      pipeline();
    }
    String kernel = classifier.equals("svm") ? " --kernel " + args.text(Flag.KERNEL, "rbf") : "";
    start("--classifier " + classifier + kernel + " on " + choice, data, Flag.OUTPUT);

    List<String> names = inputs.labels();
    try (Signals signals = inputs.signals(data)) {
      if (names == null && !signals.reader.hasLabels()) {
        args.require(Flag.LABELS);
      }
      signals.all();
      Matrix values = signals.complete();
      Labels labels =
          Labels.of(names == null ? signals.labels : inputs.oneEach(names, values.rows(), data));
      bytesNeeded =
          choice.bytes(values.rows(), values.columns()) + 24.0 * values.rows() * values.columns();
      if (validates) {
        validate(searches, learners, machines, values, labels);
      }
      Classifier trained = pipeline().fit(values, labels, parallelism);
      trained.save(outputs.draft(Flag.OUTPUT));
      report(trained, values.rows());
    }
  }

  /** SRC and LC-KSVD bring a dictionary of their own. */
  private String method() {
    if (classifier.equals("lc-ksvd")) {
      return "none";
    }
    boolean learns =
        !classifier.equals("src")
            || args.given(Flag.ATOMS, Flag.LAYERS, Flag.KEEP_ATOMS, Flag.INIT);
    return args.text(Flag.FEATURES, learns ? "jsdl" : "none");
  }

  /** Every combination of the lists among these flags, with the last flag changing fastest. */
  private List<Map<Flag, String>> grid(List<Flag> tunable) {
    List<Map<Flag, String>> points = List.of(Map.of());
    for (Flag flag : tunable) {
      String[] values = args.peek(flag).split(",", -1);
      List<Map<Flag, String>> longer = new ArrayList<>();
      for (Map<Flag, String> point : points) {
        for (String value : values) {
          longer.add(new LinkedHashMap<>(point));
          longer.get(longer.size() - 1).put(flag, value);
        }
      }
      points = values.length > 1 ? longer : points;
    }
    return points;
  }

  /** One search over all the learners, so that they share the folds' summaries; or one each. */
  private List<CrossValidation> searches(List<Map<Flag, String>> points) {
    Map<Flag, String> lists = new LinkedHashMap<>();
    for (Flag flag : TUNABLE.subList(FIRST_OF_SVM, TUNABLE.size())) {
      if (args.peek(flag).contains(",")) {
        lists.put(flag, args.peek(flag));
      }
    }
    List<Learner> learners = new ArrayList<>();
    List<CrossValidation.Builder> builders = new ArrayList<>();
    lists.forEach((flag, list) -> args.set(flag, list.split(",", -1)[0]));
    for (Map<Flag, String> point : points) {
      point.forEach(args::set);
      if (builders.isEmpty() || !learns()) {
        builders.add(
            CrossValidation.builder(pipeline())
                .folds(args.integer(Flag.FOLDS, 2, 5))
                .seed(args.seed()));
      }
      if (learns()) {
        learners.add(choice.builder().build());
      }
    }
    if (learns()) {
      // The search wants a K and a lambda: the most atoms size its samples, and lambda numbers a
      // point.
      int mostAtoms =
          points.stream()
              .mapToInt(
                  point -> {
                    point.forEach(args::set);
                    return args.counts(Flag.ATOMS)[0];
                  })
              .max()
              .orElseThrow();
      double[] numbers = IntStream.range(0, learners.size()).asDoubleStream().toArray();
      builders
          .get(0)
          .learners(
              new int[] {mostAtoms}, numbers, (atoms, number) -> learners.get(number.intValue()));
    }
    lists.forEach(args::set);
    for (CrossValidation.Builder builder : builders) {
      for (Flag flag : classifier.equals("svm") ? lists.keySet() : List.<Flag>of()) {
        vary(builder, flag);
      }
    }
    return builders.stream().map(CrossValidation.Builder::build).toList();
  }

  private void vary(CrossValidation.Builder builder, Flag flag) {
    double[] values =
        Arrays.stream(args.peek(flag).split(",", -1))
            .mapToDouble(item -> args.parse(flag, item))
            .toArray();
    if (flag == Flag.C) {
      builder.costs(values);
    } else if (flag == Flag.GAMMA) {
      builder.gammas(values);
    } else if (flag == Flag.RELATIVE_GAMMA) {
      builder.relativeGammas(values);
    } else {
      builder.degrees(Arrays.stream(values).mapToInt(degree -> (int) degree).toArray());
    }
  }

  /** Leaves each flag at the value of the best point. */
  private void validate(
      List<CrossValidation> searches,
      List<Map<Flag, String>> learners,
      List<Map<Flag, String>> machines,
      Matrix values,
      Labels labels) {
    List<CrossValidation.Score> scores = new ArrayList<>();
    for (CrossValidation search : searches) {
      scores.addAll(search.run(values, labels, parallelism));
    }
    CrossValidation.Score best = CrossValidation.best(scores);
    for (int i = 0; i < scores.size(); i++) {
      CrossValidation.Score score = scores.get(i);
      Map<Flag, String> point = new LinkedHashMap<>(learners.get(i / machines.size()));
      point.putAll(machines.get(i % machines.size()));
      StringBuilder settings = new StringBuilder();
      point.forEach((flag, value) -> settings.append(" ").append(flag).append(" ").append(value));
      terminal.result("trial-" + (i + 1), score.accuracy() + settings.toString());
      score.failure().ifPresent(failure -> terminal.warn("left out" + settings + ": " + failure));
      if (score == best) {
        point.forEach(args::set);
      }
    }
    for (Flag flag : TUNABLE) {
      if (learners.get(0).containsKey(flag) || machines.get(0).containsKey(flag)) {
        terminal.result("best" + flag.spelling.substring(1), args.peek(flag));
      }
    }
    terminal.result("validation-accuracy", best.accuracy());
  }

  private boolean learns() {
    return !choice.method.equals("none");
  }

  private Pipeline pipeline() {
    Pipeline.Builder builder =
        Pipeline.builder()
            .preparation(choice.preparation(null))
            .unitNormCodes(args.has(Flag.UNIT_NORM_CODES))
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
      case "src" ->
          learns()
              ? Src.create()
              : Src.withCoder(new CoderChoice(args, Map.of("coder", "lasso", "lambda", "0.01")));
      default -> lcKsvd();
    };
  }

  private Trainer svm() {
    args.atMostOne(Flag.GAMMA, Flag.RELATIVE_GAMMA);
    String kernel = args.text(Flag.KERNEL, "rbf");
    boolean linear = kernel.equals("linear");
    boolean poly = kernel.equals("poly");
    Svm.Builder builder =
        Svm.builder()
            .kernel(linear ? Svm.Kernel.LINEAR : poly ? Svm.Kernel.POLYNOMIAL : Svm.Kernel.RBF);
    if (args.has(Flag.C)) {
      builder.c(args.number(Flag.C, 0));
    }
    if (!linear && args.has(Flag.GAMMA)) {
      builder.gamma(args.number(Flag.GAMMA, 0));
    }
    if (!linear && args.has(Flag.RELATIVE_GAMMA)) {
      builder.relativeGamma(args.number(Flag.RELATIVE_GAMMA, 0));
    }
    if (poly && args.has(Flag.DEGREE)) {
      builder.degree(args.integer(Flag.DEGREE, 1, 0));
    }
    return builder.build();
  }

  private Trainer lcKsvd() {
    LcKsvd.Builder builder = LcKsvd.builder().seed(args.seed());
    if (args.has(Flag.ATOMS)) {
      builder.atoms(args.integer(Flag.ATOMS, 1, 0));
    }
    if (args.has(Flag.SPARSITY)) {
      builder.sparsity(args.integer(Flag.SPARSITY, 1, 0));
    }
    if (args.has(Flag.ITERATIONS)) {
      builder.iterations(args.integer(Flag.ITERATIONS, 0, 0));
    }
    if (args.has(Flag.ALPHA)) {
      builder.alpha(args.number(Flag.ALPHA, 0));
    }
    return (args.has(Flag.BETA) ? builder.beta(args.number(Flag.BETA, 0)) : builder).build();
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
    if (!trained.converged()) {
      terminal.warn(
          "the SVM reached its iteration cap; lower --c, or add --standardise or --unit-norm");
    }
  }
}
