package io.sparrow.learning;

import static io.sparrow.kernel.Vectors.ops;

import io.sparrow.coding.Model;
import io.sparrow.coding.internal.ModelAccess;
import io.sparrow.linalg.Gemm;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.internal.Require;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;

/** One {@link Jsdl} fit of the last layer: its start, its λ, and the alternation. */
final class JsdlRun {
  private static final double DEFAULT_FRACTION = 0.001;
  private static final double DEFAULT_LASSO_FRACTION = 0.02;
  private static final int SEARCH_TRIALS = 24;

  private final Jsdl jsdl;
  private final LearnerSettings settings;
  private final JsdlInput input;
  private final Progress clock;
  private final Matrix start;

  JsdlRun(Jsdl jsdl, JsdlInput input) {
    this.jsdl = jsdl;
    this.input = input;
    settings = jsdl.settings;
    clock = input.clock;
    start = start();
  }

  private Matrix start() {
    int rank = input.spectrum.rank();
    int wanted = settings.atoms() > 0 ? settings.atoms() : rank;
    Matrix atoms;
    if (jsdl.givenStart != null) {
      atoms = jsdl.givenStart.atoms();
      Require.equal("the length of a starting atom", atoms.columns(), input.rows.columns());
    } else if (jsdl.startFromData || jsdl.lasso && wanted > rank) {
      Matrix sample = input.sample(Math.max(1, settings.atoms()));
      List<Integer> order = new ArrayList<>(IntStream.range(0, sample.rows()).boxed().toList());
      Collections.shuffle(order, new Random(settings.seed()));
      atoms = sample.selectRows(order.stream().limit(wanted).mapToInt(i -> i).toArray());
    } else {
      return input.spectrum.vectors().rowRange(0, Math.min(wanted, rank));
    }
    for (int at = 0; at < atoms.array().length; at += atoms.columns()) {
      double norm = Math.max(Double.MIN_NORMAL, ops().norm(atoms.array(), at, atoms.columns()));
      ops().scale(1 / norm, atoms.array(), at, atoms.array(), at, atoms.columns());
    }
    return atoms;
  }

  private LastLayer newLayer() {
    if (jsdl.lasso) {
      return new LassoLayer(input.passes(), start, settings.parallelism(), clock::isCutShort);
    }
    Gemm gemm = new Gemm(settings.parallelism());
    return new JointLayer(input.rows, start, jsdl.penalty, gemm, clock::isCutShort);
  }

  Fit fit() {
    if (jsdl.keptAtoms > 0) {
      return search(jsdl.keptAtoms);
    }
    double fraction = jsdl.lasso ? DEFAULT_LASSO_FRACTION : DEFAULT_FRACTION;
    fraction = jsdl.lambdaFraction > 0 ? jsdl.lambdaFraction : fraction;
    double largest = jsdl.lasso ? input.radius : input.spectrum.values()[0];
    return path(jsdl.lambda > 0 ? jsdl.lambda : fraction * largest).get(0);
  }

  /** λ rises, because the penalties drop atoms readily and bring them back reluctantly. */
  List<Fit> path(double... lambdas) {
    Integer[] order = new Integer[lambdas.length];
    Arrays.setAll(order, i -> i);
    Arrays.sort(order, Comparator.comparingDouble(i -> lambdas[i]));
    LastLayer layer = newLayer();
    Fit[] fits = new Fit[lambdas.length];
    for (int i : order) {
      fits[i] = toFit(layer, lambdas[i], train(layer, lambdas[i]));
    }
    return List.of(fits);
  }

  /** Bisects log λ. From singular vectors the first guess is right for most penalties. */
  private Fit search(int wanted) {
    double[] values = input.spectrum.values();
    int most = Math.min(values.length, start.rows());
    if (wanted > most) {
      throw Require.failure("keepAtoms", wanted, "at most " + most + ", the rank there is to keep");
    }
    double lambda = (values[wanted - 1] + (wanted < values.length ? values[wanted] : 0)) / 2;
    double low = 0;
    double high = values[0];
    Fit best = null;
    int bestMiss = Integer.MAX_VALUE;
    for (int trial = 0; trial < SEARCH_TRIALS && (best == null || !clock.isCutShort()); trial++) {
      LastLayer layer = newLayer();
      Report report = train(layer, lambda);
      int kept = layer.survivors().length;
      if (kept == wanted) {
        return toFit(layer, lambda, report);
      }
      if (kept > 0 && Math.abs(kept - wanted) < bestMiss) {
        best = toFit(layer, lambda, report);
        bestMiss = Math.abs(kept - wanted);
      }
      low = kept > wanted ? lambda : low;
      high = kept > wanted ? high : lambda;
      lambda = low == 0 ? high / 4 : Math.sqrt(low) * Math.sqrt(high);
    }
    if (best == null) {
      throw Require.failure("keepAtoms", wanted, "another start, since no lambda keeps an atom");
    }
    return new Fit(best.model(), unfinished(best.report().objectives()));
  }

  /** The paper's alternation. The last objective is that of the model, after its exact coding. */
  private Report train(LastLayer layer, double lambda) {
    Progress progress = new Progress(settings);
    layer.begin(lambda);
    while (layer.survivors().length > 0 && progress.goesOn() && !clock.isCutShort()) {
      progress.record(layer.iterate());
    }
    boolean converged = layer.finish();
    Report report = progress.report(OptionalDouble.empty());
    double[] objectives = report.objectives();
    if (objectives.length > 0) {
      objectives[objectives.length - 1] = layer.objective();
    }
    boolean whole = converged && report.outcome() != null;
    return whole
        ? new Report(objectives, report.outcome(), OptionalDouble.empty())
        : unfinished(objectives);
  }

  private Report unfinished(double[] objectives) {
    Outcome outcome =
        clock.isCutShort() ? clock.report(OptionalDouble.empty()).outcome() : Outcome.ITERATION_CAP;
    return new Report(objectives, outcome, OptionalDouble.empty());
  }

  private Fit toFit(LastLayer layer, double lambda, Report report) {
    if (layer.survivors().length == 0) {
      double largest = layer.largestLambda();
      throw new IllegalArgumentException(
          "lambda is "
              + lambda
              + ", which removes every atom, expected less than "
              + largest
              + (lambda < largest ? ", and with this penalty a good deal less" : ""));
    }
    Model model =
        ModelAccess.get()
            .layered(
                input.preparation,
                input.layers,
                layer.coder(input.spectrum),
                lambda,
                jsdl.lasso ? null : jsdl.penalty);
    return new Fit(model, report);
  }
}
