package io.sparrow.experiments;

import io.sparrow.classify.CrossValidation.Score;
import io.sparrow.classify.LcKsvd;
import io.sparrow.classify.NearestNeighbour;
import io.sparrow.classify.Src;
import io.sparrow.classify.Svm;
import io.sparrow.coding.Model;
import io.sparrow.experiments.Tuning.Candidate;
import io.sparrow.experiments.Tuning.Choice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Tables 2 and 3 of the JSDL paper: JSDL beside its baselines, and beside PCA. */
final class Comparison {
  /** One split of a data set. */
  private record Task(String data, String name, Split split) {
    boolean faces() {
      return data.equals(Faces.TITLE);
    }

    /** For the slow baselines. Only MNIST is larger than this. */
    Split capped() {
      return split.first(12_000, 10_000);
    }
  }

  /** A column of the table, which is the mean over at most so many splits. */
  private record Method(String name, int splits, ToDoubleFunction<Task> accuracy) {}

  private final Run run;
  private final Map<String, List<Task>> dataSets = new LinkedHashMap<>();
  private final Table accuracies = new Table("Accuracy in %, Sparrow", "Data");
  private final Table settings = new Table("JSDL's settings, chosen on training data", "Data");

  private Comparison(Run run) throws IOException {
    this.run = run;
    for (Digits digits : Digits.of(run)) {
      dataSets.put(digits.title, List.of(new Task(digits.title, digits.title, digits.load(run))));
    }
    List<Task> faces = new ArrayList<>();
    for (Split split : Faces.splits(run)) {
      faces.add(new Task(Faces.TITLE, Faces.TITLE + ", split " + (faces.size() + 1), split));
    }
    dataSets.put(Faces.TITLE, faces);
  }

  static Table run(Run run) throws IOException {
    return new Comparison(run).measure();
  }

  private Table measure() throws IOException {
    for (Method method : methods()) {
      for (String data : dataSets.keySet()) {
        measure(method, data);
      }
    }
    return report();
  }

  private List<Method> methods() {
    return List.of(
        new Method("JSDL", 10, this::jsdl),
        new Method("PCA", 10, this::pca),
        new Method("SVM RBF", 3, task -> svm(task, Svm.Kernel.RBF)),
        new Method("SVM poly", 3, task -> svm(task, Svm.Kernel.POLYNOMIAL)),
        new Method("NN", 10, task -> task.split.accuracy(NearestNeighbour.create())),
        new Method("SRC", 3, this::src),
        new Method("LC-KSVD", 3, task -> task.capped().accuracy(lcKsvd(task).build())),
        new Method("D-KSVD", 3, task -> task.capped().accuracy(lcKsvd(task).alpha(0).build())));
  }

  private void measure(Method method, String data) throws IOException {
    Stream<Task> tasks = dataSets.get(data).stream().limit(method.splits);
    accuracies.put(data, method.name, tasks.mapToDouble(method.accuracy).average().orElseThrow());
    run.write(accuracies, settings);
  }

  private Table report() throws IOException {
    Table paper = Published.comparison();
    run.write(accuracies, ranks(accuracies), settings, paper, ranks(paper));
    run.draw(
        1,
        List.of(
            Panel.of("Accuracy in %, Sparrow", "", accuracies, accuracies.columns()).dotsOnly(),
            Panel.of("Accuracy in %, the paper", "", paper, paper.columns()).dotsOnly()));
    return accuracies;
  }

  private double jsdl(Task task) {
    record Trial(Candidate dictionary, Split codes, Choice choice) {}
    List<Trial> trials = new ArrayList<>();
    for (Candidate dictionary : tuning(task, task.split).dictionaries()) {
      Model model = dictionary.learner().fit(task.split.training().signals()).model();
      Split codes = task.split.coded(model);
      trials.add(new Trial(dictionary, codes, tuning(task, codes).svmOnCodes()));
    }
    Trial best = Collections.max(trials, Comparator.comparing(Trial::choice, Choice.BY_ACCURACY));
    Score score = best.choice.score();
    Svm svm = score.svm().orElseThrow();
    double accuracy = best.codes.accuracy(score.pipeline());
    settings.put(task.name, "K", best.dictionary.atoms(), "%.0f");
    settings.put(task.name, "λ", best.dictionary.lambda());
    settings.put(task.name, "Atoms kept", best.codes.test().signals().columns(), "%.0f");
    settings.put(task.name, "Whitening", task.faces() ? best.choice.whitening() : Double.NaN);
    settings.put(task.name, "Unit-norm codes", best.choice.unitNorm() ? 1 : 0, "%.0f");
    settings.put(task.name, "C", svm.c(), "%.0f");
    settings.put(task.name, "γ / default", svm.gamma());
    settings.put(task.name, "Cross-validated", 100 * score.accuracy());
    settings.put(task.name, "Test", accuracy);
    return accuracy;
  }

  /** With as many directions as JSDL kept atoms. */
  private double pca(Task task) {
    int size = (int) settings.get(task.name, "Atoms kept");
    Split codes = task.split.map(Pca.of(task.split.training().signals(), size)::project);
    return codes.accuracy(tuning(task, codes).svmOnCodes().score().pipeline());
  }

  private double svm(Task task, Svm.Kernel kernel) {
    return task.capped().accuracy(tuning(task, task.split).svmOnPixels(kernel).pipeline());
  }

  /** Each test signal is a lasso over all training signals, so the digits take a subset. */
  private double src(Task task) {
    Split some = task.split.first(run.size(2000, 300), run.size(task.faces() ? 2000 : 1000, 60));
    return some.accuracy(Src.create());
  }

  private LcKsvd.Builder lcKsvd(Task task) {
    return LcKsvd.builder()
        .atoms(run.size(task.faces() ? 570 : 300, 60))
        .sparsity(run.size(30, 10))
        .iterations(run.size(10, 2));
  }

  private Tuning tuning(Task task, Split split) {
    return new Tuning(run, split.training(), task.faces());
  }

  /** Each method's mean rank, with 1 for the best, and the signed-rank test of JSDL against it. */
  static Table ranks(Table accuracies) {
    List<String> methods = accuracies.columns();
    double[] sums = new double[methods.size()];
    for (String data : accuracies.rows()) {
      double[] ranks =
          Ranks.of(methods.stream().mapToDouble(method -> -accuracies.get(data, method)).toArray());
      Arrays.setAll(sums, i -> sums[i] + ranks[i]);
    }
    Table table = new Table("Average ranks, and JSDL against each method", "Method");
    for (String method : methods) {
      table.put(method, "Average rank", sums[methods.indexOf(method)] / accuracies.rows().size());
      if (!method.equals("JSDL")) {
        var test = Ranks.signedRank(accuracies.column("JSDL"), accuracies.column(method));
        table.put(method, "R+", test.wins(), "%.1f");
        table.put(method, "R−", test.losses(), "%.1f");
        table.put(method, "p", test.p(), "%.4f");
      }
    }
    return table;
  }
}
