package io.sparrow.learning.jsdl;

import io.sparrow.coding.Model;
import io.sparrow.learning.Outcome;
import io.sparrow.learning.Report;
import io.sparrow.learning.Start;
import io.sparrow.learning.atoms.FirstAtoms;
import io.sparrow.learning.run.HeldSignals;
import io.sparrow.learning.run.LearnerSettings;
import io.sparrow.learning.run.Progress;
import io.sparrow.linalg.Gemm;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.util.Arrays;
import java.util.List;

/** One JSDL fit of the last layer: its start, its λ, and the alternation. */
public final class JsdlRun {
  /** What one λ gave. */
  public record Result(Model model, Report report) {}

  private static final double DEFAULT_FRACTION = 0.001;
  private static final double DEFAULT_LASSO_FRACTION = 0.02;
  private static final int SEARCH_TRIALS = 24;

  private final JsdlSettings jsdl;

  private final JsdlInput input;
  private final Progress clock;
  private final Matrix start;

  public JsdlRun(JsdlInput input) {
    this.input = input;
    jsdl = input.jsdl;
    clock = input.clock;
    int rank = input.spectrum.rank();
    LearnerSettings common = jsdl.common();
    int wanted = common.atoms() > 0 ? common.atoms() : rank;
    if (common.start() == Start.DATA
        || common.start() == Start.SVD && jsdl.lasso() && wanted > rank) {
      Matrix sample = input.sample();
      start =
          FirstAtoms.of(
              common, Start.DATA, new HeldSignals(sample), Math.min(wanted, sample.rows()));
    } else if (common.start() == Start.SVD) {
      start = input.spectrum.vectors.rowRange(0, Math.min(wanted, rank));
    } else {
      start = FirstAtoms.of(common, common.start(), new HeldSignals(input.rows), wanted);
    }
  }

  private LastLayer newLayer() {
    if (jsdl.lasso()) {
      return new LassoLayer(input, start);
    }
    boolean rotates = jsdl.rotateAtoms() && jsdl.common().start() != Start.SVD;
    return new JointLayer(
        input.rows, start, jsdl.penalty(), rotates, new Gemm(jsdl.common().parallelism()), clock);
  }

  public Result fit() {
    if (jsdl.keptAtoms() > 0) {
      return search(jsdl.keptAtoms());
    }
    double fraction = jsdl.lasso() ? DEFAULT_LASSO_FRACTION : DEFAULT_FRACTION;
    fraction = jsdl.lambdaFraction() > 0 ? jsdl.lambdaFraction() : fraction;
    double largest = jsdl.lasso() ? input.radius : input.spectrum.values[0];
    return path(jsdl.lambda() > 0 ? jsdl.lambda() : fraction * largest).get(0);
  }

  /** λ rises, because the penalties drop atoms readily and bring them back reluctantly. */
  public List<Result> path(double... lambdas) {
    double[] rising = lambdas.clone();
    Arrays.sort(rising);
    LastLayer layer = newLayer();
    Result[] results = new Result[lambdas.length];
    for (double lambda : rising) {
      int place = 0;
      while (lambdas[place] != lambda || results[place] != null) {
        place++;
      }
      results[place] = toResult(layer, lambda, train(layer, lambda));
    }
    return List.of(results);
  }

  /** Bisects log λ. From singular vectors the first guess is right for most penalties. */
  private Result search(int wanted) {
    double[] values = input.spectrum.values;
    int most = Math.min(values.length, start.rows());
    if (wanted > most) {
      throw Require.failure("keepAtoms", wanted, "at most " + most + ", the rank there is to keep");
    }
    double lambda = (values[wanted - 1] + (wanted < values.length ? values[wanted] : 0)) / 2;
    double low = 0;
    double high = values[0];
    Result best = null;
    int bestMiss = Integer.MAX_VALUE;
    for (int trial = 0; trial < SEARCH_TRIALS && (best == null || !clock.isCutShort()); trial++) {
      LastLayer layer = newLayer();
      Report report = train(layer, lambda);
      int kept = layer.survivors().length;
      if (kept == wanted) {
        return toResult(layer, lambda, report);
      }
      if (kept > 0 && Math.abs(kept - wanted) < bestMiss) {
        best = toResult(layer, lambda, report);
        bestMiss = Math.abs(kept - wanted);
      }
      low = kept > wanted ? lambda : low;
      high = kept > wanted ? high : lambda;
      lambda = low == 0 ? high / 4 : Math.sqrt(low) * Math.sqrt(high);
    }
    if (best == null) {
      throw Require.failure("keepAtoms", wanted, "another start, since no lambda keeps an atom");
    }
    return new Result(best.model(), unfinished(best.report().objectives()));
  }

  /** The paper's alternation. The last objective is that of the model, after its exact coding. */
  private Report train(LastLayer layer, double lambda) {
    Progress progress = new Progress(jsdl.common().rules());
    layer.begin(lambda);
    while (layer.survivors().length > 0 && progress.goesOn() && !clock.isCutShort()) {
      progress.record(layer.iterate());
    }
    boolean converged = layer.finish();
    double[] objectives = progress.objectives();
    if (objectives.length > 0) {
      objectives[objectives.length - 1] = layer.objective();
    }
    boolean whole = converged && progress.outcome() != null;
    return whole ? Report.of(objectives, progress.outcome()) : unfinished(objectives);
  }

  private Report unfinished(double[] objectives) {
    Outcome outcome = clock.isCutShort() ? clock.outcome() : Outcome.ITERATION_CAP;
    return Report.of(objectives, outcome);
  }

  private Result toResult(LastLayer layer, double lambda, Report report) {
    if (layer.survivors().length == 0) {
      double largest = layer.largestLambda();
      throw Require.failure(
          "lambda",
          lambda + ", which removes every atom",
          "less than "
              + largest
              + (lambda < largest ? ", and with this penalty a good deal less" : ""));
    }
    Model model = Model.of(input.preparation, input.layers, layer.coder(input.spectrum));
    return new Result(
        jsdl.lasso() ? model : model.withLambda(lambda).withPenalty(jsdl.penalty()), report);
  }
}
