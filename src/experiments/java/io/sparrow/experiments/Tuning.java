package io.sparrow.experiments;

import io.sparrow.classify.CrossValidation;
import io.sparrow.classify.CrossValidation.Score;
import io.sparrow.classify.Pipeline;
import io.sparrow.classify.Svm;
import io.sparrow.coding.ColumnStatistics;
import io.sparrow.coding.Preparation;
import io.sparrow.learning.Jsdl;
import io.sparrow.linalg.Matrix;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Chooses settings by cross-validation, one group at a time. It is given training examples only,
 * and uses the first few thousand.
 */
record Tuning(Run run, Examples training, boolean faces) {
  private static final int FOR_CODES = 6000;
  private static final int FOR_PIXELS = 2000;

  /** What to do with codes: how far to whiten them, whether they get unit norm, and the SVM. */
  record Choice(double whitening, boolean unitNorm, Score score) {
    static final Comparator<Choice> BY_ACCURACY =
        Comparator.comparingDouble(choice -> choice.score.accuracy());
  }

  /** The dictionaries worth trying. For digits it is the best one under the default SVM. */
  List<Candidate> dictionaries() {
    if (faces) {
      List<Integer> sizes = run.size(List.of(300, 400), List.of(60));
      return sizes.stream().map(atoms -> new Candidate(atoms, 0.01)).toList();
    }
    Score best =
        best(
            FOR_CODES,
            search(Pipeline.builder())
                .learners(
                    run.size(new int[] {25, 50, 100, 200}, new int[] {30}),
                    run.size(new double[] {0.1, 10}, new double[] {0.1}),
                    (atoms, lambda) -> new Candidate(atoms, lambda).learner()));
    return List.of(new Candidate(best.atoms(), best.lambda()));
  }

  /** K and λ. */
  record Candidate(int atoms, double lambda) {
    Jsdl learner() {
      return Jsdl.builder().atoms(atoms).lambda(lambda).build();
    }
  }

  /** For examples that are codes. The kernel is RBF. */
  Choice svmOnCodes() {
    if (faces) {
      return Stream.of(0.5, 0.75).map(this::whitened).max(Choice.BY_ACCURACY).orElseThrow();
    }
    boolean unitNorm = accuracy(true) > accuracy(false);
    CrossValidation.Builder search =
        search(Pipeline.builder().unitNormCodes(unitNorm))
            .costs(1, 10)
            .relativeGammas(run.size(new double[] {0.5, 1, 2, 4}, new double[] {1}));
    return new Choice(0, unitNorm, best(FOR_CODES, search));
  }

  private double accuracy(boolean unitNorm) {
    return best(FOR_CODES, search(Pipeline.builder().unitNormCodes(unitNorm))).accuracy();
  }

  private Choice whitened(double whitening) {
    Pipeline.Builder pipeline =
        Pipeline.builder()
            .preparationFrom(codes -> whiten(codes, whitening))
            .unitNormCodes(true)
            .classifier(Svm.builder().c(100).build());
    // Three folds would leave 21 faces of a person to train on, which favours too few atoms.
    CrossValidation.Builder search = search(pipeline).folds(8).relativeGammas(0.25, 0.5);
    return new Choice(whitening, true, best(FOR_CODES, search));
  }

  /**
   * Centres each value and divides it by a power of its deviation. With 0 the few largest values
   * outweigh the rest, and with 1 the smallest, which are mostly noise, count as much as any.
   */
  private static Preparation whiten(Matrix codes, double power) {
    ColumnStatistics statistics = ColumnStatistics.of(codes);
    double[] divisors =
        Arrays.stream(statistics.deviations()).map(value -> Math.pow(value, power)).toArray();
    return Preparation.none().standardised(statistics.means(), divisors);
  }

  /** For raw examples: γ or the degree. */
  Score svmOnPixels(Svm.Kernel kernel) {
    Svm svm = Svm.builder().kernel(kernel).c(faces ? 1000 : 10).build();
    CrossValidation.Builder search = search(Pipeline.builder().classifier(svm));
    return best(
        run.size(FOR_PIXELS, 150),
        kernel == Svm.Kernel.RBF ? search.relativeGammas(0.25, 1, 2) : search.degrees(1, 2, 4));
  }

  private static CrossValidation.Builder search(Pipeline.Builder base) {
    return CrossValidation.builder(base.build()).folds(3);
  }

  private Score best(int count, CrossValidation.Builder search) {
    Examples some = training.first(count);
    return CrossValidation.best(search.build().run(some.signals(), some.labels()));
  }
}
