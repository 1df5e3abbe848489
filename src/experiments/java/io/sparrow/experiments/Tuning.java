package io.sparrow.experiments;

import io.sparrow.classify.CrossValidation;
import io.sparrow.classify.CrossValidation.Score;
import io.sparrow.classify.Pipeline;
import io.sparrow.classify.Svm;
import io.sparrow.learning.Jsdl;

/**
 * Chooses settings by 3-fold cross-validation, one group at a time. It is given training examples
 * only, and uses the first few thousand. Codes of digits get an RBF kernel, those of faces a linear
 * one.
 */
record Tuning(Run run, Examples training, boolean faces) {
  private static final int FOR_CODES = 6000;
  private static final int FOR_PIXELS = 2000;

  /** What to do with codes: whether they get unit norm, and the best SVM for them. */
  record Choice(boolean unitNorm, Score score) {}

  /** The best K and λ, under the first guess at an SVM. */
  Score dictionary() {
    int[] atoms = faces ? new int[] {200, 400} : new int[] {25, 50, 100, 200};
    double[] lambdas = faces ? new double[] {0.01, 0.1} : new double[] {0.1, 10};
    return best(
        FOR_CODES,
        search(firstGuess().build())
            .learners(
                run.size(atoms, new int[] {faces ? 60 : 30}),
                run.size(lambdas, new double[] {0.1}),
                (k, lambda) -> Jsdl.builder().atoms(k).lambda(lambda).build()));
  }

  /** For examples that are codes: whether to give them unit norm, and then C and γ. */
  Choice svmOnCodes() {
    boolean unitNorm = accuracy(true) > accuracy(false);
    CrossValidation.Builder search = search(firstGuess().unitNormCodes(unitNorm).build());
    if (faces) {
      search.costs(10, 100, 1000);
    } else {
      search.costs(1, 10).relativeGammas(run.size(new double[] {0.5, 1, 2, 4}, new double[] {1}));
    }
    return new Choice(unitNorm, best(FOR_CODES, search));
  }

  private double accuracy(boolean unitNorm) {
    return best(FOR_CODES, search(firstGuess().unitNormCodes(unitNorm).build())).accuracy();
  }

  /** For raw examples: C, and γ or the degree. */
  Score svmOnPixels(Svm.Kernel kernel) {
    Svm svm = Svm.builder().kernel(kernel).build();
    CrossValidation.Builder search =
        search(Pipeline.builder().classifier(svm).build())
            .costs(run.size(new double[] {faces ? 1000 : 1, faces ? 100 : 10}, new double[] {100}));
    return best(
        run.size(FOR_PIXELS, 150),
        kernel == Svm.Kernel.RBF ? search.relativeGammas(0.25, 1, 2) : search.degrees(1, 2, 4));
  }

  private Pipeline.Builder firstGuess() {
    Svm.Builder svm = faces ? Svm.builder().kernel(Svm.Kernel.LINEAR).c(100) : Svm.builder();
    return Pipeline.builder().classifier(svm.build());
  }

  private static CrossValidation.Builder search(Pipeline base) {
    return CrossValidation.builder(base).folds(3);
  }

  private Score best(int count, CrossValidation.Builder search) {
    Examples some = training.first(count);
    return CrossValidation.best(search.build().run(some.signals(), some.labels()));
  }
}
