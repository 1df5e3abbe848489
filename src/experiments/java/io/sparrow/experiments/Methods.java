package io.sparrow.experiments;

import static io.sparrow.experiments.Method.LAMBDA;
import static io.sparrow.experiments.Method.SIZE;

import io.sparrow.classify.LcKsvd;
import io.sparrow.classify.NearestNeighbour;
import io.sparrow.classify.Pipeline;
import io.sparrow.classify.Src;
import io.sparrow.classify.Svm;
import io.sparrow.classify.Trainer;
import io.sparrow.coding.ColumnStatistics;
import io.sparrow.coding.Lasso;
import io.sparrow.coding.Preparation;
import io.sparrow.experiments.Method.Axis;
import io.sparrow.experiments.Method.Features;
import io.sparrow.linalg.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The methods of the JSDL paper's comparison, and two on PCA, with the values that each may choose.
 */
record Methods(Run run, boolean faces) {
  private static final String WHITENING = "Whitening";
  private static final String UNIT_NORM = "Unit norm";
  private static final String GAMMA = "γ / default";
  private static final String COST = "C";
  private static final String DEGREE = "Degree";
  private static final String ATOMS = "Atoms";
  private static final String SPARSITY = "Sparsity";
  private static final String WEIGHT = "Label weight";

  List<Method> all() {
    Axis whitening = axis(WHITENING, 0, 0.5, 1);
    Axis unitNorm = axis(UNIT_NORM, 1, 0);
    Axis gamma = faces ? axis(GAMMA, 1, 0.3, 3) : axis(GAMMA, 1, 0.25, 2);
    Axis pixelGamma = faces ? gamma : axis(GAMMA, 0.25, 1, 2);
    Axis degree = faces ? axis(DEGREE, 2, 1, 4) : axis(DEGREE, 1, 2, 4);
    Axis cost = faces ? axis(COST, 10, 1, 1000) : axis(COST, 10);
    Axis size = faces ? size(300, 100, 200, 400) : size(50, 25, 100, 200);
    // A lasso over 60,000 signals is affordable on a few features only.
    Axis srcSize = faces ? size(300, 100, 504) : size(50, 25, 100);
    Axis srcLambda = faces ? axis(LAMBDA, 0.03, 0.01, 0.1) : axis(LAMBDA, 0.1, 0.03, 0.3);
    Axis sparsity = faces ? axis(SPARSITY, 10, 30) : axis(SPARSITY, 5, 2, 10);
    Axis atoms = faces ? axis(ATOMS, 570, 1140) : axis(ATOMS, 500, 1000);
    return List.of(
        new Method(
            "JSDL",
            Features.JSDL,
            List.of(whitening, unitNorm, size, axis(LAMBDA, 0.01, 1), gamma, cost),
            settings -> whitened(settings, rbf(settings))),
        new Method(
            "PCA",
            Features.PRINCIPAL,
            List.of(whitening, unitNorm, size, gamma, cost),
            settings -> whitened(settings, rbf(settings))),
        new Method(
            "SVM RBF", Features.RAW, List.of(cost, pixelGamma), settings -> plain(rbf(settings))),
        new Method(
            "SVM poly",
            Features.RAW,
            List.of(cost, degree),
            settings -> plain(polynomial(settings))),
        new Method("NN", Features.RAW, List.of(), settings -> plain(NearestNeighbour.create())),
        new Method(
            "PCA + NN",
            Features.PRINCIPAL,
            List.of(whitening, unitNorm, size),
            settings -> whitened(settings, NearestNeighbour.create())),
        new Method(
            "SRC",
            Features.PRINCIPAL,
            List.of(whitening, srcSize, srcLambda),
            settings -> whitened(settings, src(settings))),
        new Method(
            "LC-KSVD",
            Features.PRINCIPAL,
            List.of(
                whitening,
                size,
                sparsity,
                axis(WEIGHT, 0.1, 0.01, 1),
                run.size(atoms, axis(ATOMS, 60))),
            settings -> whitened(settings, lcKsvd(settings))));
  }

  /** A quick run takes the first value. */
  private Axis axis(String name, double... values) {
    return new Axis(name, Arrays.copyOf(values, run.size(values.length, 1)));
  }

  private Axis size(double... values) {
    return run.size(new Axis(SIZE, values), new Axis(SIZE, faces ? 60 : 30));
  }

  private static Pipeline plain(Trainer trainer) {
    return Pipeline.builder().classifier(trainer).build();
  }

  private static Pipeline whitened(Map<String, Double> settings, Trainer trainer) {
    return Pipeline.builder()
        .preparationFrom(features -> whitening(features, settings.get(WHITENING)))
        .unitNormCodes(settings.getOrDefault(UNIT_NORM, 0.0) != 0)
        .classifier(trainer)
        .build();
  }

  /**
   * Centres each value and divides it by a power of its deviation. With 0 the few largest values
   * outweigh the rest, and with 1 the smallest, which are mostly noise, count as much as any.
   */
  private static Preparation whitening(Matrix features, double power) {
    ColumnStatistics statistics = ColumnStatistics.of(features);
    double[] divisors =
        Arrays.stream(statistics.deviations()).map(value -> StrictMath.pow(value, power)).toArray();
    return Preparation.none().standardised(statistics.means(), divisors);
  }

  private static Svm rbf(Map<String, Double> settings) {
    return Svm.builder().c(settings.get(COST)).relativeGamma(settings.get(GAMMA)).build();
  }

  private static Svm polynomial(Map<String, Double> settings) {
    return Svm.builder()
        .kernel(Svm.Kernel.POLYNOMIAL)
        .c(settings.get(COST))
        .degree(settings.get(DEGREE).intValue())
        .build();
  }

  private static Src src(Map<String, Double> settings) {
    return Src.withCoder(atoms -> Lasso.builder(atoms).lambda(settings.get(LAMBDA)).build());
  }

  /** With k atoms for each class only αk + β matters, so this is D-KSVD too. */
  private LcKsvd lcKsvd(Map<String, Double> settings) {
    return LcKsvd.builder()
        .atoms(settings.get(ATOMS).intValue())
        .sparsity(settings.get(SPARSITY).intValue())
        .alpha(0)
        .beta(settings.get(WEIGHT))
        .iterations(run.size(10, 2))
        .build();
  }
}
