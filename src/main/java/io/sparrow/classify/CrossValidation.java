package io.sparrow.classify;

import io.sparrow.classify.pipeline.Steps;
import io.sparrow.learning.Learner;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.check.Require;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.ObjDoubleConsumer;

/**
 * Scores a grid of settings for a {@link Pipeline} by stratified k-fold cross-validation. Nothing
 * from a held-out fold enters its training. In each fold the signals are coded once for each K and
 * λ, and a {@link io.sparrow.learning.Jsdl} learns from the other folds' merged summaries, so the
 * whole grid reads the signals for learning once. The summaries are of prepared signals, so the
 * preparation belongs on the pipeline and not on that learner.
 *
 * <p>Immutable and shared between threads. A run allocates a copy of the signals and their codes.
 */
public final class CrossValidation {
  private final int folds;
  private final long seed;
  private final int mostAtoms;

  private final int classifiers;

  /** Unscored points: for each K and λ, a run of one point for each classifier. */
  private final List<Score> grid = new ArrayList<>();

  private CrossValidation(Builder builder) {
    folds = builder.folds;
    seed = builder.seed;
    classifiers = builder.classifiers.size();
    mostAtoms = Arrays.stream(builder.atoms).max().orElseThrow();
    for (int atoms : builder.atoms) {
      for (double lambda : builder.lambdas) {
        Pipeline.Builder pipeline = builder.base.toBuilder();
        if (builder.newLearner != null) {
          pipeline.learner(builder.newLearner.apply(atoms, lambda));
        }
        for (Trainer classifier : builder.classifiers) {
          grid.add(new Score(pipeline.classifier(classifier).build(), atoms, lambda));
        }
      }
    }
  }

  /** Starts from a pipeline, whose settings hold wherever the grid does not vary them. */
  public static Builder builder(Pipeline base) {
    return new Builder(base);
  }

  /** Returns a score for each point of the grid, working on the calling thread. */
  public List<Score> run(Matrix signals, Labels labels) {
    return run(signals, labels, Parallelism.sequential());
  }

  /**
   * Returns a score for each point of the grid, in the grid's order. A class with one member is
   * unknown to the fold that holds it out, and counts as one error. Settings that the data refuses,
   * such as a λ that removes every atom, get a {@link Score#failure}; if all do, the first is
   * thrown. An interrupt ends the run as it ends {@link Trainer#fit}.
   */
  public List<Score> run(Matrix signals, Labels labels, Parallelism parallelism) {
    Labels checked = Trainer.checked(signals, labels);
    if (folds > signals.rows()) {
      throw Require.failure("folds", folds, "at most the " + signals.rows() + " signals");
    }
    List<Score> scores = new ArrayList<>();
    for (Score point : grid) {
      scores.add(new Score(point.pipeline, point.atoms, point.lambda));
    }
    Folds split = new Folds(signals, checked, folds, seed, mostAtoms, parallelism);
    for (int fold = 0; fold < folds; fold++) {
      split.holdOut(fold, grid.get(0).pipeline);
      for (int first = 0; first < scores.size(); first += classifiers) {
        score(split, scores.subList(first, first + classifiers), parallelism);
      }
    }
    if (best(scores).failure != null) {
      throw scores.get(0).failure;
    }
    return List.copyOf(scores);
  }

  private static void score(Folds split, List<Score> row, Parallelism parallelism) {
    Matrix trainingCodes = null;
    Matrix heldOutCodes = null;
    for (Score score : row) {
      if (score.failure != null) {
        continue;
      }
      try {
        if (heldOutCodes == null) {
          Steps steps = split.learn(score.pipeline);
          trainingCodes = score.pipeline.withCopies(steps, split.training).toMatrix(parallelism);
          heldOutCodes = steps.over(split.heldOut, List.of()).toMatrix(parallelism);
        }
        Labels labels = score.pipeline.withCopies(split.trainingLabels);
        Classifier classifier = score.pipeline.classifier.fit(trainingCodes, labels, parallelism);
        score.right += classifier.predict(heldOutCodes, parallelism).matches(split.heldOutLabels);
        score.tried += heldOutCodes.rows();
        score.converged &= classifier.converged();
      } catch (IllegalArgumentException refused) {
        score.failure = refused;
      }
    }
  }

  /** The score of the highest accuracy, and the first among equals. */
  public static Score best(List<Score> scores) {
    Require.atLeast("the number of scores", scores.size(), 1);
    Score best = scores.get(0);
    for (Score score : scores) {
      best = score.rank() > best.rank() ? score : best;
    }
    return best;
  }

  /** One point of the grid and how it did. Immutable once returned; its getters allocate little. */
  public static final class Score {
    private final Pipeline pipeline;
    private final int atoms;
    private final double lambda;
    private int right;
    private int tried;
    private boolean converged = true;
    private IllegalArgumentException failure;

    private Score(Pipeline pipeline, int atoms, double lambda) {
      this.pipeline = pipeline;
      this.atoms = atoms;
      this.lambda = lambda;
    }

    private double rank() {
      return failure == null ? accuracy() : -1;
    }

    /** The pipeline with these settings, ready to fit to all the training signals. */
    public Pipeline pipeline() {
      return pipeline;
    }

    /** K, or 0 if the grid has no learners. */
    public int atoms() {
      return atoms;
    }

    /** λ, or NaN if the grid has no learners. */
    public double lambda() {
      return lambda;
    }

    /** The last step, with its settings. */
    public Trainer classifier() {
      return pipeline.classifier;
    }

    /** The SVM with its C, γ and degree; empty for another classifier. */
    public Optional<Svm> svm() {
      return pipeline.classifier instanceof Svm svm ? Optional.of(svm) : Optional.empty();
    }

    /** The share of all signals that got the right label while held out; NaN after a failure. */
    public double accuracy() {
      return failure == null ? (double) right / tried : Double.NaN;
    }

    /** Whether the classifier of every fold {@link Classifier#converged}. */
    public boolean converged() {
      return converged;
    }

    /** Why a fold could not be trained with these settings, if one could not. */
    public Optional<String> failure() {
      return failure == null ? Optional.empty() : Optional.of(failure.getMessage());
    }
  }

  /**
   * The settings of a {@link CrossValidation}. Each call that varies the SVM multiplies the grid.
   * For one thread.
   */
  public static final class Builder {
    private final Pipeline base;
    private int folds = 5;
    private long seed;
    private int[] atoms = {0};
    private double[] lambdas = {Double.NaN};
    private BiFunction<Integer, Double, ? extends Learner> newLearner;
    private List<Trainer> classifiers;

    private Builder(Pipeline base) {
      this.base = base;
      classifiers = List.of(base.classifier);
    }

    /** The number of folds. The default is 5. */
    public Builder folds(int count) {
      folds = Require.atLeast("folds", count, 2);
      return this;
    }

    /** Fixes which signal falls in which fold. The default is 0. */
    public Builder seed(long seed) {
      this.seed = seed;
      return this;
    }

    /** Tries the learner that the function makes of each K with each λ. */
    public Builder learners(
        int[] atoms, double[] lambdas, BiFunction<Integer, Double, ? extends Learner> newLearner) {
      Require.atLeast("the number of values of K", atoms.length, 1);
      Require.atLeast("the number of values of lambda", lambdas.length, 1);
      this.newLearner = Objects.requireNonNull(newLearner, "newLearner");
      this.atoms = atoms.clone();
      this.lambdas = lambdas.clone();
      return this;
    }

    /** Tries each of these as the last step, in place of the pipeline's own. */
    public Builder classifiers(List<? extends Trainer> trainers) {
      Require.atLeast("the number of trainers", trainers.size(), 1);
      classifiers = List.copyOf(trainers);
      return this;
    }

    /** Tries each {@link Svm.Builder#c}, or {@link LinearSvm.Builder#c}. */
    public Builder costs(double... values) {
      return varyAny(
          "c",
          values,
          (trainer, c) ->
              trainer instanceof LinearSvm linear
                  ? linear.toBuilder().c(c).build()
                  : svm(trainer, "c").c(c).build());
    }

    /** Tries each {@link Svm.Builder#gamma}. */
    public Builder gammas(double... values) {
      return vary("gamma", values, Svm.Builder::gamma);
    }

    /** Tries each {@link Svm.Builder#relativeGamma}, which follows the scale of the codes. */
    public Builder relativeGammas(double... factors) {
      return vary("gamma", factors, Svm.Builder::relativeGamma);
    }

    /** Tries each {@link Svm.Builder#degree}. */
    public Builder degrees(int... values) {
      double[] degrees = Arrays.stream(values).asDoubleStream().toArray();
      return vary("degree", degrees, (svm, degree) -> svm.degree((int) degree));
    }

    private Builder vary(String name, double[] values, ObjDoubleConsumer<Svm.Builder> setter) {
      return varyAny(
          name,
          values,
          (trainer, value) -> {
            Svm.Builder settings = svm(trainer, name);
            setter.accept(settings, value);
            return settings.build();
          });
    }

    private static Svm.Builder svm(Trainer trainer, String setting) {
      if (trainer instanceof Svm svm) {
        return svm.toBuilder();
      }
      throw Require.failure("the classifier", "not an SVM", "one, since " + setting + " varies");
    }

    private Builder varyAny(
        String name, double[] values, BiFunction<Trainer, Double, Trainer> change) {
      Require.atLeast("the number of values of " + name, values.length, 1);
      List<Trainer> varied = new ArrayList<>();
      for (Trainer classifier : classifiers) {
        for (double value : values) {
          varied.add(change.apply(classifier, value));
        }
      }
      classifiers = varied;
      return this;
    }

    /** Makes the search. */
    public CrossValidation build() {
      return new CrossValidation(this);
    }
  }
}
