package io.sparrow.learning;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.assertRefused;
import static io.sparrow.testing.Matrices.difference;
import static io.sparrow.testing.Matrices.gaussian;
import static io.sparrow.testing.Matrices.norm;
import static io.sparrow.testing.Matrices.product;
import static io.sparrow.testing.Matrices.scaled;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.coding.Codes;
import io.sparrow.coding.Dictionary;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Qr;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("backend")
class DictionaryUpdateTest {
  private static final PlantedProblem SMALL = PlantedProblem.of(1, 78, 16, 32, 4);

  /** f(D) from Eq. 10, one QR decomposition per signal. */
  private static double objective(Matrix atoms, double mu) {
    double sum = 0;
    for (int signal = 0; signal < 78; signal++) {
      Matrix stacked = Matrix.zeros(20, 4);
      for (int atom = 0, j = 0; atom < 32; atom++) {
        if (SMALL.codes().get(signal, atom) != 0) {
          atoms.rowRange(atom, atom + 1).transpose().copyInto(stacked.block(0, j, 16, 1));
          stacked.set(16 + j, j++, Math.sqrt(mu));
        }
      }
      Matrix side = Matrix.wrap(Arrays.copyOf(SMALL.signals().row(signal), 20), 20, 1);
      sum += Math.pow(norm(difference(side, product(stacked, Qr.of(stacked).solve(side)))), 2);
    }
    return sum;
  }

  private static double objectiveAfterNudge(int atom, int column, double change, double mu) {
    Matrix atoms = SMALL.start().copy();
    atoms.set(atom, column, atoms.get(atom, column) + change);
    Matrix row = atoms.rowRange(atom, atom + 1);
    scaled(1 / norm(row), row).copyInto(row);
    return objective(atoms, mu);
  }

  @Test
  void gradientMatchesFiniteDifferences() {
    for (double mu : new double[] {0, 0.1}) {
      Matrix gradient = SMALL.update(SimCo.builder().mu(mu)).gradient();
      for (int atom = 0; atom < 32; atom += 3) {
        double rise =
            objectiveAfterNudge(atom, atom / 2, 1e-5, mu)
                - objectiveAfterNudge(atom, atom / 2, -1e-5, mu);
        assertEquals(rise / 2e-5, gradient.get(atom, atom / 2), 1e-6);
      }
    }
    assertEquals(
        norm(SMALL.update(SimCo.builder().mu(0)).gradient()),
        SMALL.update(KSvd.builder()).gradientNorm(),
        1e-10);
  }

  @Test
  void noStepRaisesItsObjective() {
    List<AlternatingBuilder<?>> builders =
        List.of(
            SimCo.builder(),
            SimCo.builder().mu(0),
            SimCo.builder().scaledGradient(false),
            SimCo.builder().mu(0).subset(1, 5, 9),
            KSvd.builder(),
            KSvd.builder().exact(true),
            Mod.builder());
    for (int seed = 0; seed < 3; seed++) {
      PlantedProblem problem = PlantedProblem.of(seed, 78, 16, 32, 4);
      for (AlternatingBuilder<?> builder : builders) {
        DictionaryUpdate update = problem.update(builder);
        double first = update.step();
        double previous = first;
        for (int step = 0; step < 30; step++) {
          double value = update.step();
          assertTrue(value <= previous * (1 + 1e-12) + 1e-25, value + " after " + previous);
          previous = value;
        }
        assertTrue(previous < first);
        Matrix rebuilt = product(update.coefficients(), update.dictionary().atoms());
        assertEquals(norm(difference(problem.signals(), rebuilt)), Math.sqrt(update.error()), 1e-9);
      }
    }
  }

  @Test
  void followsItsScheduleAndInnerIterations() {
    DictionaryUpdate update = SMALL.update(SimCo.builder().mu(step -> step <= 2 ? 0.1 : 0));
    update.step();
    double second = update.step();
    assertEquals(objective(update.dictionary().atoms(), 0.1), second, 1e-9);
    assertEquals(second, SMALL.update(SimCo.builder().mu(0.1).innerIterations(2)).step());
    assertEquals(update.step(), objective(update.dictionary().atoms(), 0), 1e-9);
    assertRefused("mu is -1", SMALL.update(SimCo.builder().mu(step -> -1))::step);
  }

  @Test
  void atomsOutsideTheSubsetStayWithTheirCoefficients() {
    DictionaryUpdate update = SMALL.update(SimCo.builder().subset(IntStream.range(0, 8).toArray()));
    update.step();
    update.step();
    Matrix atoms = update.dictionary().atoms();
    assertClose(SMALL.start().rowRange(8, 32), atoms.rowRange(8, 32), 0);
    assertClose(SMALL.codes().block(0, 8, 78, 24), update.coefficients().block(0, 8, 78, 24), 0);
    assertTrue(norm(difference(SMALL.start(), atoms)) > 0.1);

    Matrix unscaled = scaled(3, SMALL.start());
    Fit fit =
        SimCo.builder()
            .start(Dictionary.of(unscaled))
            .subset(0)
            .iterations(3)
            .build()
            .fit(SMALL.signals());
    assertClose(unscaled.rowRange(1, 32), fit.model().dictionary().atoms().rowRange(1, 32), 0);
  }

  @Test
  void primitiveSimCoSurvivesDependentAtoms() {
    Dictionary twins = Dictionary.of(Matrix.ofRows(new double[] {1, 0}, new double[] {1, 0}));
    Codes codes = Codes.ofDense(Matrix.ofRows(new double[] {1, 1}));
    DictionaryUpdate update =
        SimCo.builder().mu(0).build().newUpdate(Matrix.ofRows(new double[] {3, 4}), twins, codes);
    assertTrue(update.conditionNumber() > 1e14);
    assertEquals(24, update.gradientNorm(), 1e-12);
    assertEquals(0, update.step(), 1e-20);
  }

  @Test
  void conditionNumberIsThatOfTheWorstPair() {
    for (int seed = 0; seed < 5; seed++) {
      PlantedProblem pairs = PlantedProblem.of(seed, 600, 5, 40, 2);
      Matrix cosines = product(pairs.start(), pairs.start().transpose());
      double closest = 0;
      for (int signal = 0; signal < 600; signal++) {
        double[] code = pairs.codes().row(signal);
        int[] pair = IntStream.range(0, 40).filter(atom -> code[atom] != 0).toArray();
        closest = Math.max(closest, Math.abs(cosines.get(pair[0], pair[1])));
      }
      assertEquals(
          Math.sqrt((1 + closest) / (1 - closest)),
          pairs.update(SimCo.builder()).conditionNumber(),
          1e-9);
    }
  }

  @Test
  void exactKSvdLeavesALesserSingularVector() {
    Matrix signals = Matrix.ofRows(new double[] {3, 0}, new double[] {0, 2});
    Dictionary lesser = Dictionary.of(Matrix.ofRows(new double[] {0, 1}));
    Codes codes = Codes.ofDense(Matrix.ofRows(new double[] {1e-300}, new double[] {2}));
    assertEquals(
        4, KSvd.builder().exact(true).build().newUpdate(signals, lesser, codes).step(), 1e-12);
    assertEquals(9, KSvd.builder().build().newUpdate(signals, lesser, codes).step(), 1e-12);
  }

  @Test
  void modSolvesLeastSquares() {
    Matrix signals = gaussian(new Random(2), 78, 16);
    DictionaryUpdate update =
        Mod.builder()
            .build()
            .newUpdate(signals, Dictionary.of(SMALL.start()), Codes.ofDense(SMALL.codes()));
    update.step();
    assertClose(
        product(SMALL.codes(), Qr.of(SMALL.codes()).solve(signals)),
        product(update.coefficients(), update.dictionary().atoms()),
        1e-7);
  }
}
