package io.sparrow.series;

import static io.sparrow.series.SeriesChecks.assertSameEvents;
import static io.sparrow.testing.Matrices.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.coding.Mask;
import io.sparrow.coding.Omp;
import io.sparrow.coding.StopReason;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.testing.Matrices;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.Test;

class SeriesPursuitTest {
  @Test
  void equalsOrdinaryOmpWhereOneNeighbourhoodHoldsTheSeries() {
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      SeriesModel model = SeriesModel.of(Matrices.gaussian(random, 3, 2 * 20), 2);
      Matrix series = Matrices.gaussian(random, 38, 2);
      AllShifts explicit = AllShifts.of(model, series, Mask.allObserved(38, 2));
      Omp omp = Omp.builder(explicit.dictionary()).sparsity(6).build();

      SeriesCode code = SeriesPursuit.builder(model).events(6).build().encode(series);

      double[] expected = explicit.dense(omp.encode(explicit.signal()));
      assertArrayEquals(expected, explicit.dense(code.events()), 1e-9);
      assertEquals(StopReason.SPARSITY, code.report().stopReason());
    }
  }

  @Test
  void meetsItsBoundWithValuesThatAreALeastSquaresFit() {
    for (int seed = 0; seed < 12; seed++) {
      Random random = new Random(seed);
      SeriesModel model = SeriesChecks.smoothAtoms(random, 4, 8, 1);
      Matrix series = Matrices.gaussian(random, 300, 1);
      Mask mask = SeriesChecks.mask(random, series, seed % 2 * 0.2, seed % 2 * 10);
      boolean nonNegative = seed % 3 == 0;
      SeriesPursuit pursuit =
          SeriesPursuit.builder(model).maxResidual(13.5).nonNegative(nonNegative).build();

      SeriesCode code = pursuit.encode(series, mask);

      AllShifts explicit = AllShifts.of(model, series, mask);
      double[] values = explicit.dense(code.events());
      double norm = Math.sqrt(2 * explicit.objective(values, 0));
      assertEquals(norm, code.report().residualNorm(), 1e-9);
      assertTrue(norm <= 13.5 && norm > 13.2, "seed " + seed + ": " + norm);
      assertEquals(StopReason.RESIDUAL, code.report().stopReason());
      double[] correlations = explicit.correlations(values);
      for (int i = 0; i < values.length; i++) {
        assertTrue(values[i] == 0 || Math.abs(correlations[i]) < 1e-8);
        assertTrue(values[i] >= 0 || !nonNegative);
      }
    }
  }

  @Test
  void aCleanSeriesComesApartExactly() {
    SeriesModel model = PlantedSeries.of(1, 3, 32, 2, 100, 100, 0).model();
    Events planted =
        Events.of(new long[] {300, 0, 20, 468}, new int[] {1, 0, 2, 0}, new double[] {-2, 3, 1, 5});

    SeriesCode code =
        SeriesPursuit.builder(model).maxResidual(1e-9).build().encode(model.decode(planted, 500));

    assertEquals(4, code.events().size());
    for (int i = 0; i < 4; i++) {
      assertEquals(planted.time(i), code.events().time(i));
      assertEquals(planted.atom(i), code.events().atom(i));
      assertEquals(planted.value(i), code.events().value(i), 1e-12);
    }
  }

  @Test
  void aNumberOfEventsGoesToTheStrongestOfALongSeries() {
    PlantedSeries quiet = PlantedSeries.of(2, 16, 12, 1, 60_000, 50, 20);
    SeriesModel model = quiet.model();
    long[] times = {100, 50_000, 50_100, 50_200, 50_300};
    Events loud = Events.of(times, new int[] {0, 1, 2, 3, 4}, new double[] {50, 60, -70, 80, 90});
    Matrix series = Matrices.sum(1, quiet.series(), 1, model.decode(loud, 60_000));

    Events five = SeriesPursuit.builder(model).events(5).build().encode(series).events();

    assertEquals(5, five.size());
    for (int i = 0; i < 5; i++) {
      assertEquals(times[i], five.time(i));
    }
  }

  @Test
  void silenceBeforeOrAfterASeriesChangesItsCodeLittle() {
    PlantedSeries planted = PlantedSeries.of(4, 16, 12, 1, 34_000, 50, 20);
    double bound = 0.11 * Matrices.norm(planted.series());
    SeriesPursuit pursuit = SeriesPursuit.builder(planted.model()).maxResidual(bound).build();
    int alone = pursuit.encode(planted.series()).events().size();

    for (int start : new int[] {0, 34_000}) {
      Matrix padded = Matrix.zeros(68_000, 1);
      planted.series().copyInto(padded.rowRange(start, start + 34_000));

      SeriesReport report = pursuit.encode(padded).report();

      assertEquals(StopReason.RESIDUAL, report.stopReason());
      assertEquals(bound, report.residualNorm(), 0.02 * bound);
      assertEquals(alone, report.events(), 0.03 * alone);
    }
  }

  @Test
  void aLongSeriesWithinTheBoundHasNoEvent() {
    SeriesModel model = PlantedSeries.of(5, 16, 12, 1, 100, 50, 20).model();
    Matrix series =
        model.decode(Events.of(new long[] {9}, new int[] {1}, new double[] {2}), 40_000);

    SeriesCode code = SeriesPursuit.builder(model).maxResidual(2.1).build().encode(series);

    assertEquals(0, code.events().size());
  }

  @Test
  void aLongSeriesMeetsItsBoundWithTheSameBitsOnThreads() {
    PlantedSeries planted = PlantedSeries.of(3, 16, 12, 1, 50_000, 50, 20);
    double bound = 0.15 * Matrices.norm(planted.series());
    SeriesPursuit pursuit = SeriesPursuit.builder(planted.model()).maxResidual(bound).build();

    Events events = pursuit.encode(planted.series()).events();

    double norm = Matrices.norm(planted.model().residual(planted.series(), events));
    assertTrue(norm <= bound && norm > 0.98 * bound, norm + " " + bound);
    Parallelism three = Parallelism.of(ForkJoinPool.commonPool(), 3);
    assertSameEvents(events, pursuit.encode(planted.series(), three).events());
    assertRefused("events is not set", () -> SeriesPursuit.builder(planted.model()).build());
  }
}
