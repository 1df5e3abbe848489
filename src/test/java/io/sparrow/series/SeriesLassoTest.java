package io.sparrow.series;

import static io.sparrow.series.SeriesChecks.assertSameEvents;
import static io.sparrow.testing.Matrices.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.coding.Lasso;
import io.sparrow.coding.Mask;
import io.sparrow.coding.StopReason;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.testing.Matrices;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.Test;

class SeriesLassoTest {
  @Test
  void equalsTheOrdinaryLassoOnTheMatrixOfAllShifts() {
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      int count = 1 + random.nextInt(5), length = 1 + random.nextInt(12);
      int channels = 1 + random.nextInt(3), samples = length + random.nextInt(90);
      SeriesModel model =
          seed % 2 == 0
              ? SeriesChecks.smoothAtoms(random, count, length, channels)
              : SeriesModel.of(Matrices.gaussian(random, count, length * channels), channels);
      Matrix series = Matrices.gaussian(random, samples, channels);
      boolean masked = seed % 3 == 0 && samples > 30, nonNegative = seed % 5 < 2;
      Mask mask = SeriesChecks.mask(random, series, masked ? 0.3 : 0, masked ? length + 2 : 0);
      SeriesLasso.Builder builder = SeriesLasso.builder(model).nonNegative(nonNegative);
      builder.lambdaFraction(seed % 4 == 0 ? 0.02 : 0.2).tolerance(1e-9);

      SeriesCode code = builder.build().encode(series, mask);

      AllShifts explicit = AllShifts.of(model, series, mask);
      double lambda = code.report().lambda();
      Lasso ordinary =
          Lasso.builder(explicit.dictionary()).lambda(lambda).nonNegative(nonNegative).build();
      double best = explicit.objective(explicit.dense(ordinary.encode(explicit.signal())), lambda);
      double[] ours = explicit.dense(code.events());
      assertEquals(StopReason.CONVERGED, code.report().stopReason(), "seed " + seed);
      assertEquals(best, explicit.objective(ours, lambda), 1e-7 * best, "seed " + seed);
      assertEquals(best, code.report().objective(), 1e-7 * best, "seed " + seed);
      assertTrue(!nonNegative || Arrays.stream(ours).allMatch(value -> value >= 0));
    }
  }

  @Test
  void aShareRefersToTheLargestCorrelationAndTheGapBoundsTheExcess() {
    Random random = new Random(1);
    SeriesModel model = SeriesChecks.smoothAtoms(random, 3, 16, 2);
    Matrix series = Matrices.gaussian(random, 200, 2);
    AllShifts explicit = AllShifts.of(model, series, Mask.allObserved(200, 2));
    double[] none = new double[explicit.shifts().rows()];
    double largest = Arrays.stream(explicit.correlations(none)).map(Math::abs).max().orElseThrow();
    SeriesLasso.Builder builder = SeriesLasso.builder(model);

    assertEquals(0, builder.lambdaFraction(1).build().encode(series).events().size());
    SeriesReport exact =
        builder.lambdaFraction(0.1).tolerance(1e-11).build().encode(series).report();
    SeriesReport rough = builder.tolerance(0.5).build().encode(series).report();

    assertEquals(0.1 * largest, exact.lambda(), 1e-12);
    double excess = 1 - exact.objective() / rough.objective();
    double gap = rough.dualityGap().orElseThrow();
    assertTrue(excess > 1e-9 && excess <= gap && gap <= 0.5, excess + " " + gap);
  }

  @Test
  void aSeriesOfManyStretchesIsOptimalAtTheSeamsOnAnyNumberOfThreads() {
    PlantedSeries planted = PlantedSeries.of(2, 16, 12, 1, 50_000, 25, 20);
    SeriesModel model = planted.model();
    SeriesLasso lasso = SeriesLasso.builder(model).lambda(0.1).tolerance(1e-8).build();

    SeriesCode alone = lasso.encode(planted.series());
    SeriesCode shared =
        lasso.encode(planted.series(), Parallelism.of(ForkJoinPool.commonPool(), 3));

    assertSameEvents(alone.events(), shared.events());
    assertEquals(StopReason.CONVERGED, alone.report().stopReason());
    double[] residual = model.residual(planted.series(), alone.events()).array();
    double[] atoms = planted.atoms().array();
    for (int time = 0, event = 0; time <= residual.length - 12; time++) {
      for (int atom = 0; atom < 16; atom++) {
        double correlation = 0;
        for (int i = 0; i < 12; i++) {
          correlation += atoms[12 * atom + i] * residual[time + i];
        }
        Events events = alone.events();
        if (event < events.size() && events.time(event) == time && events.atom(event) == atom) {
          assertEquals(Math.copySign(0.1, events.value(event++)), correlation, 1e-8);
        }
        assertTrue(Math.abs(correlation) <= 0.1 + 1e-8);
      }
    }
  }

  @Test
  void repeatedAndZeroAtomsChangeNothing() {
    PlantedSeries planted = PlantedSeries.of(3, 1, 10, 1, 400, 20, 20);
    double[] atom = planted.atoms().row(0);
    double[] negated = Arrays.stream(atom).map(value -> -value).toArray();
    SeriesModel crowded = SeriesModel.of(Matrix.ofRows(atom, new double[10], negated, atom), 1);

    SeriesReport one = planted.model().coder().encode(planted.series()).report();
    SeriesReport four = crowded.coder().encode(planted.series()).report();

    assertEquals(one.objective(), four.objective(), 1e-6 * one.objective());
    assertEquals(StopReason.CONVERGED, four.stopReason());
  }

  @Test
  void aScaledSeriesGetsTheScaledEvents() {
    PlantedSeries planted = PlantedSeries.of(4, 2, 8, 2, 300, 20, 20);
    SeriesModel model = planted.model();
    for (SeriesCoder coder :
        List.of(model.coder(), SeriesPursuit.builder(model).events(9).build())) {
      Events plain = coder.encode(planted.series()).events();
      for (double scale : new double[] {0x1p-900, 0x1p800}) {
        Events scaled = coder.encode(Matrices.scaled(scale, planted.series())).events();
        assertEquals(plain.size(), scaled.size());
        for (int i = 0; i < plain.size(); i++) {
          assertEquals(plain.value(i), scaled.value(i) / scale);
        }
      }
      Events subnormal = coder.encode(Matrices.scaled(1e-320, planted.series())).events();
      assertEquals(plain.time(0), subnormal.time(0));
      assertRefused(
          "a magnitude up to", () -> coder.encode(Matrices.scaled(1e307, planted.series())));
    }
  }

  @Test
  void shortAndFlatSeriesHaveNoEvents() {
    SeriesModel model = SeriesChecks.smoothAtoms(new Random(5), 2, 8, 1);
    Matrix flat = Matrix.zeros(500, 1);
    Arrays.fill(flat.array(), 0.1);
    for (SeriesModel each : List.of(model, model.withMovingMean(21))) {
      for (SeriesCoder coder :
          List.of(each.coder(), SeriesPursuit.builder(each).events(3).build())) {
        SeriesReport shorter = coder.encode(flat.rowRange(0, 4)).report();
        assertEquals(List.of(4L, 0L), List.of(shorter.samples(), shorter.events()));
        assertEquals(each == model ? 0.2 : 0, shorter.residualNorm(), 1e-15);
        assertEquals(0, coder.encode(Matrix.zeros(0, 1)).events().size());
        assertEquals(0, coder.encode(each == model ? Matrix.zeros(500, 1) : flat).events().size());
      }
    }
  }

  @Test
  void aConstantSeriesIsCodedToTheReportedGap() {
    SeriesModel model = SeriesChecks.smoothAtoms(new Random(5), 2, 8, 1);
    Matrix flat = Matrix.zeros(150, 1);
    Arrays.fill(flat.array(), 3);
    SeriesReport report = model.coder().encode(flat).report();

    AllShifts explicit = AllShifts.of(model, flat, Mask.allObserved(150, 1));
    Lasso ordinary = Lasso.builder(explicit.dictionary()).lambda(report.lambda()).build();
    double best =
        explicit.objective(explicit.dense(ordinary.encode(explicit.signal())), report.lambda());
    assertEquals(StopReason.CONVERGED, report.stopReason());
    assertEquals(best, report.objective(), 1e-4 * best);
  }

  @Test
  void theCapOnTheWorkLeavesNoPartOfASeriesUncoded() {
    Random random = new Random(1);
    SeriesModel model = SeriesModel.of(Matrices.gaussian(random, 4, 8), 1);
    Matrix series = Matrices.gaussian(random, 200, 1);

    SeriesCode code = SeriesLasso.builder(model).lambdaFraction(1e-7).build().encode(series);

    assertEquals(StopReason.ITERATION_CAP, code.report().stopReason());
    assertEquals(0, code.report().residualNorm(), 1e-3 * Matrices.norm(series));
  }

  @Test
  void badInputIsNamed() {
    SeriesModel model = SeriesChecks.smoothAtoms(new Random(6), 2, 8, 2);
    Matrix series = Matrices.gaussian(new Random(6), 50, 2);
    series.set(17, 1, Double.NaN);
    SeriesLasso lasso = model.coder();

    assertRefused("sample 17, channel 1 is NaN", () -> lasso.encode(series));
    assertRefused("sample 17, channel 1", () -> lasso.encode(series, Mask.allObserved(50, 2)));
    assertRefused("49 x 2", () -> lasso.encode(series, Mask.allObserved(49, 2)));
    assertRefused("3 channels, but the atoms have 2", () -> lasso.encode(Matrix.zeros(50, 3)));
    assertRefused("delay is 7", () -> SeriesLasso.builder(model).delay(7));
    assertRefused("tolerance is 0", () -> SeriesLasso.builder(model).tolerance(0));
    assertSameEvents(
        lasso.encode(series, Mask.hidingNaN(series)).events(),
        SeriesLasso.builder(model).missing(true).build().encode(series).events());
  }
}
