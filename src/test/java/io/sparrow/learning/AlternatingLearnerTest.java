package io.sparrow.learning;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.assertRefused;
import static io.sparrow.testing.Matrices.gaussian;
import static io.sparrow.testing.Matrices.norm;
import static io.sparrow.testing.Matrices.product;
import static io.sparrow.testing.Matrices.scaled;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Lasso;
import io.sparrow.coding.Omp;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.testing.Allocation;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class AlternatingLearnerTest {
  private static final Matrix SIGNALS = PlantedProblem.of(3, 600, 12, 20, 3).signals();

  private static List<AlternatingBuilder<?>> builders() {
    return List.of(
        SimCo.builder(),
        SimCo.builder().mu(0),
        KSvd.builder(),
        KSvd.builder().exact(true),
        Mod.builder());
  }

  private static Matrix atoms(Fit fit) {
    return fit.model().dictionary().atoms();
  }

  private static void assertCodesExactly(Fit fit, Matrix signals) {
    // A line search compares objectives, so it places an atom to about the root of their rounding.
    assertClose(signals, fit.model().coder().decode(fit.model().coder().encode(signals)), 1e-7);
  }

  @Test
  void simCoRecoversPlantedAtomsWithItsDefaults() {
    double sum = 0;
    for (int seed = 0; seed < 10; seed++) {
      PlantedProblem problem = PlantedProblem.of(seed, 1500, 20, 50, 3);
      sum +=
          problem.recovered(
              SimCo.builder().atoms(50).sparsity(3).seed(seed).build().fit(problem.signals()));
    }
    assertTrue(sum / 10 >= 0.93, "recovered " + sum / 10);
  }

  @Test
  void findsTheOneDirection() {
    Matrix signals = Matrix.wrap(new double[] {0, 1, 0, 0, 2, 0, 0, -3, 0}, 3, 3);
    for (AlternatingBuilder<?> builder : builders()) {
      for (Start start : Start.values()) {
        Fit fit = builder.atoms(1).start(start).build().fit(signals);
        assertEquals(1, Math.abs(atoms(fit).get(0, 1)), 1e-12);
        assertCodesExactly(fit, signals);
      }
    }
  }

  @Test
  void replacesDeadAndRepeatedAtomsUnlessToldNotTo() {
    Matrix signals = Matrix.zeros(30, 4);
    IntStream.range(0, 30).forEach(signal -> signals.set(signal, signal / 10, 1));
    for (int[] axes : new int[][] {{0, 1, 3}, {0, 0, 0}}) {
      Matrix start = Matrix.zeros(3, 4);
      IntStream.range(0, 3).forEach(atom -> start.set(atom, axes[atom], 1));
      for (AlternatingBuilder<?> builder : builders()) {
        builder.start(Dictionary.of(start)).sparsity(1).iterations(1);
        assertCodesExactly(builder.build().fit(signals), signals);
        assertClose(start, atoms(builder.replaceAtoms(false).build().fit(signals)), 1e-12);
      }
    }
  }

  @Test
  void everyStartHasUnitAtomsEvenOutsideTheSubset() {
    for (Start start : Start.values()) {
      Matrix atoms =
          atoms(SimCo.builder().start(start).subset(0).iterations(1).build().fit(SIGNALS));
      for (int atom = 0; atom < 24; atom++) {
        assertEquals(1, norm(atoms.rowRange(atom, atom + 1)), 1e-12, start.name());
      }
    }
    Matrix axes = Matrix.wrap(new double[] {0, 0, 1, 0, -3, 0, 2, 0, 0}, 3, 3);
    Fit svd = Mod.builder().atoms(2).start(Start.SVD).iterations(0).build().fit(axes);
    assertClose(Matrix.wrap(new double[] {0, 1, 0, 1, 0, 0}, 2, 3), atoms(svd), 1e-14);
  }

  @Test
  void replacesADuplicateThatIsInUse() {
    Matrix signals = Matrix.wrap(new double[] {5, 0, 0, 5, 0.1, 0, 0, 0, 1}, 3, 3);
    Fit fit =
        KSvd.builder()
            .start(Dictionary.of(signals.rowRange(0, 2)))
            .iterations(2)
            .build()
            .fit(signals);
    assertEquals(0, fit.model().coder().encode(signals).residualNorm(2), 1e-12);
  }

  @Test
  void degenerateDataGivesUnitAtoms() {
    Matrix copies = Matrix.zeros(20, 3);
    Arrays.setAll(copies.array(), i -> i % 3 == 2 ? 0 : 1);
    for (Matrix signals : List.of(copies, Matrix.zeros(20, 3), copies.rowRange(0, 1))) {
      for (AlternatingBuilder<?> builder : builders()) {
        Fit fit = builder.atoms(4).sparsity(9).tolerance(1e-9).build().fit(signals);
        assertEquals(2, norm(atoms(fit)), 1e-12);
        assertTrue(Double.isFinite(fit.report().objective()));
        assertCodesExactly(fit, signals);
      }
    }
  }

  @Test
  void atomsDoNotDependOnTheScaleOfTheSignals() {
    for (AlternatingBuilder<?> builder : builders()) {
      Learner learner = builder.atoms(20).sparsity(3).iterations(2).build();
      for (double scale : new double[] {0x1p-300, 0x1p300}) {
        assertClose(atoms(learner.fit(SIGNALS)), atoms(learner.fit(scaled(scale, SIGNALS))), 1e-9);
      }
    }
  }

  @Test
  void learnsWithAnotherCoder() {
    Fit fit =
        SimCo.builder()
            .atoms(20)
            .iterations(5)
            .coder(atoms -> Lasso.builder(atoms).lambda(0.2).build())
            .build()
            .fit(SIGNALS);
    assertTrue(fit.model().coder() instanceof Lasso);
    assertTrue(fit.report().objective() < fit.report().objectives()[0]);
  }

  @Test
  void refusesBadInput() {
    Learner learner = SimCo.builder().atoms(2).build();
    Dictionary other = Dictionary.of(Matrix.identity(3));
    assertRefused("number of signals is 0", () -> learner.fit(Matrix.zeros(0, 3)));
    assertRefused(
        "row 0, column 1", () -> learner.fit(Matrix.ofRows(new double[] {1, Double.NaN})));
    assertRefused("largest norm", () -> learner.fit(scaled(1e200, SIGNALS)));
    assertRefused("atoms is 2, expected 3", SimCo.builder().atoms(2).start(other)::build);
    assertRefused("length of an atom is 3", () -> Mod.builder().start(other).build().fit(SIGNALS));
    assertRefused("subset is 2", () -> SimCo.builder().atoms(2).subset(2).build().fit(SIGNALS));
    assertRefused(
        "other atoms",
        () -> Mod.builder().coder(ignored -> Omp.builder(other).build()).build().fit(SIGNALS));
  }

  @Test
  void everyThreadOfAPoolGetsTheSequentialAnswerFromThatPool() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    try {
      for (AlternatingBuilder<?> builder : builders()) {
        Fit alone = builder.atoms(20).sparsity(3).iterations(3).build().fit(SIGNALS);
        Learner learner = builder.parallelism(Parallelism.of(pool, 3)).build();
        Callable<Fit> fit = () -> learner.fit(SIGNALS);
        List<Future<Fit>> inside = pool.invokeAll(List.of(fit, fit), 1, TimeUnit.MINUTES);
        for (Fit shared : List.of(inside.get(0).get(), inside.get(1).get(), fit.call())) {
          assertClose(atoms(alone), atoms(shared), 0);
          assertArrayEquals(alone.report().objectives(), shared.report().objectives());
          assertEquals(alone.report().conditionNumber(), shared.report().conditionNumber());
        }
      }
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void anInterruptAnywhereKeepsAWholeIterationAndLeavesNoTask() throws Exception {
    Thread caller = Thread.currentThread();
    for (int polls = 1; polls < 60; polls += 7) {
      for (AlternatingBuilder<?> builder : builders()) {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        AtomicInteger left = new AtomicInteger(polls);
        builder.atoms(20).sparsity(3).replaceAtoms(false).iterations(Integer.MAX_VALUE);
        builder
            .parallelism(Parallelism.of(pool, 2))
            .cancelWhen(
                () -> {
                  if (left.decrementAndGet() == 0) {
                    caller.interrupt();
                  }
                  return false;
                });
        Fit fit = builder.build().fit(SIGNALS);
        assertTrue(Thread.interrupted());
        int pollsAtReturn = left.get();
        pool.shutdown();
        assertTrue(pool.awaitTermination(1, TimeUnit.MINUTES));
        assertEquals(pollsAtReturn, left.get());
        assertEquals(Outcome.CANCELLED, fit.report().outcome());
        builder.cancelWhen(() -> false).iterations(fit.report().iterations());
        assertClose(atoms(builder.build().fit(SIGNALS)), atoms(fit), 0);
      }
    }
  }

  @Test
  void saysWhyItStopped() {
    assertEquals(
        Outcome.TIME_BUDGET,
        Mod.builder().timeBudget(Duration.ZERO).build().fit(SIGNALS).report().outcome());
    assertEquals(
        Outcome.CONVERGED, KSvd.builder().tolerance(0.1).build().fit(SIGNALS).report().outcome());
    Report capped = SimCo.builder().sparsity(2).iterations(2).build().fit(SIGNALS).report();
    assertEquals(Outcome.ITERATION_CAP, capped.outcome());
    assertTrue(capped.conditionNumber().orElseThrow() > 1);
  }

  @Test
  @Tag("backend")
  void aWarmIterationAllocatesNothing() {
    Matrix signals = gaussian(new Random(4), 300, 41);
    for (AlternatingBuilder<?> builder : List.of(SimCo.builder(), KSvd.builder(), Mod.builder())) {
      long[] totalAndStreak = new long[2];
      builder.atoms(48).sparsity(5).iterations(Integer.MAX_VALUE).timeBudget(Duration.ofMinutes(1));
      builder.listener(
          (iteration, objective) -> {
            long total = Allocation.total();
            totalAndStreak[1] = total > 0 && total == totalAndStreak[0] ? totalAndStreak[1] + 1 : 0;
            totalAndStreak[0] = total;
          });
      Fit fit = builder.cancelWhen(() -> totalAndStreak[1] >= 20).build().fit(signals);
      assertEquals(
          Outcome.CANCELLED, fit.report().outcome(), "20 iterations in a row without garbage");
    }
  }

  @Test
  void dctIsAProductOfCosinesWithoutTheirMeans() {
    Matrix atoms = Start.overcompleteDct(8, 8, 256).atoms();
    double[] wave =
        IntStream.range(0, 8).mapToDouble(i -> Math.cos(i * 3 * Math.PI / 16)).toArray();
    double mean = Arrays.stream(wave).sum() / 8;
    Matrix row = Matrix.ofRows(Arrays.stream(wave).map(value -> value - mean).toArray());
    Matrix patch = product(row.transpose(), row);
    assertArrayEquals(scaled(1 / norm(patch), patch).array(), atoms.row(3 * 16 + 3), 1e-14);
    assertEquals(0.125, atoms.get(0, 63), 1e-15);
    assertEquals(Math.sqrt(7), norm(Start.overcompleteDct(1, 5, 7).atoms()), 1e-14);
  }
}
