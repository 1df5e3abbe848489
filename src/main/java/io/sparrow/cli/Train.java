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
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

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

  private LearnerChoice choice;
  private String classifier;
  private List<Map<Flag, String>> learnerPoints;
  private List<Map<Flag, String>> classifierPoints;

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
    // With no learner, flags such as --atoms are the classifier's.
    int split = learns() ? TUNABLE.indexOf(Flag.ALPHA) : 0;
    learnerPoints = grid(TUNABLE.subList(0, split));
    classifierPoints = grid(TUNABLE.subList(split, TUNABLE.size()));
    CrossValidation search = search();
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
      boolean validates =
          learnerPoints.size() * classifierPoints.size() > 1 || args.given(Flag.FOLDS);
      Pipeline pipeline = validates ? choose(search.run(values, labels, parallelism)) : pipeline();
      Classifier trained = pipeline.fit(values, labels, parallelism);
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

  /** Builds every point, which also reads and checks its flags. */
  private CrossValidation search() {
    List<Trainer> trainers = new ArrayList<>();
    for (Map<Flag, String> point : classifierPoints) {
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
      mostAtoms = Math.max(mostAtoms, args.counts(Flag.ATOMS)[0]);
    }
    CrossValidation.Builder search = CrossValidation.builder(pipeline()).classifiers(trainers);
    if (learns()) {
      // More than K and lambda may vary, so a learner's position stands in for its lambda.
      search.learners(new int[] {mostAtoms}, positions, (atoms, at) -> learners.get(at.intValue()));
    }
    return search.folds(args.integer(Flag.FOLDS, 2, 5)).seed(args.seed()).build();
  }

  /** Reports each trial, and returns the best pipeline. */
  private Pipeline choose(List<CrossValidation.Score> scores) {
    CrossValidation.Score best = CrossValidation.best(scores);
    for (int i = 0; i < scores.size(); i++) {
      StringBuilder settings = new StringBuilder();
      point(i).forEach((flag, value) -> settings.append(" " + flag + " " + value));
      terminal.result("trial-" + (i + 1), scores.get(i).accuracy() + settings.toString());
      if (scores.get(i).failure().isPresent()) {
        terminal.warn("left out" + settings + ": " + scores.get(i).failure().get());
      }
    }
    Map<Flag, String> chosen = point(scores.indexOf(best));
    args.set(chosen);
    chosen.forEach((flag, value) -> terminal.result("best" + flag.spelling.substring(1), value));
    terminal.result("validation-accuracy", best.accuracy());
    return best.pipeline();
  }

  private Map<Flag, String> point(int trial) {
    Map<Flag, String> point =
        new LinkedHashMap<>(learnerPoints.get(trial / classifierPoints.size()));
    point.putAll(classifierPoints.get(trial % classifierPoints.size()));
    return point;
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
