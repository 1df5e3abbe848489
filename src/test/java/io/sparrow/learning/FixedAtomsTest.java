package io.sparrow.learning;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.assertRefused;
import static io.sparrow.testing.Matrices.difference;
import static io.sparrow.testing.Matrices.norm;
import static io.sparrow.testing.Matrices.product;
import static io.sparrow.testing.Matrices.scaled;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sparrow.coding.Dictionary;
import io.sparrow.linalg.Matrix;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FixedAtomsTest {
  private final PlantedProblem problem = PlantedProblem.of(3, 600, 16, 12, 2);

  /** Half of the planted atoms, and not of unit norm. */
  private final Matrix known = scaled(7, problem.atoms().rowRange(0, 6));

  static Stream<SparseBuilder<?>> builders() {
    return Stream.of(
        SimCo.builder(), KSvd.builder(), Mod.builder(), Online.builder().batchSize(50));
  }

  @ParameterizedTest
  @MethodSource("builders")
  void stayExactlyAsGivenWhileTheOthersAreFound(SparseBuilder<?> builder) {
    builder.fixedAtoms(Dictionary.of(known)).sparsity(2).atoms(14).iterations(30);
    Fit fit = builder.build().toBuilder().build().fit(problem.signals());
    Matrix atoms = fit.model().dictionary().atoms();
    assertClose(known, atoms.rowRange(0, 6), 0);
    Matrix cosines = product(problem.atoms().rowRange(6, 12), atoms.rowRange(6, 14).transpose());
    for (int atom = 0; atom < 6; atom++) {
      assertEquals(1, Arrays.stream(cosines.row(atom)).map(Math::abs).max().orElseThrow(), 0.01);
    }
  }

  @ParameterizedTest
  @MethodSource("builders")
  void takeTheFirstPlacesOfAGivenStart(SparseBuilder<?> builder) {
    builder.fixedAtoms(Dictionary.of(known)).start(Dictionary.of(problem.start())).iterations(0);
    Matrix atoms = builder.build().fit(problem.signals()).model().signalAtoms();
    assertClose(known, atoms.rowRange(0, 6), 0);
    assertClose(problem.start().rowRange(6, 12), atoms.rowRange(6, 12), 1e-15);
  }

  @ParameterizedTest
  @MethodSource("builders")
  void mustFitTheRest(SparseBuilder<?> builder) {
    assertRefused("1e-30 to 1e30", () -> builder.fixedAtoms(Dictionary.of(scaled(1e40, known))));
    builder.fixedAtoms(Dictionary.of(known));
    assertRefused("16 values per atom, expected 3", () -> builder.build().fit(Matrix.identity(3)));
    assertRefused("more than the 6 fixed atoms", builder.atoms(6)::build);
  }

  @Test
  void modSolvesForTheOthersByLeastSquares() {
    Matrix start = problem.start();
    DictionaryUpdate update =
        problem.update(Mod.builder().fixedAtoms(Dictionary.of(start.rowRange(0, 6))));
    update.step();
    Matrix codes = update.coefficients();
    Matrix residuals = difference(problem.signals(), product(codes, update.dictionary().atoms()));
    assertEquals(0, norm(product(codes.transpose().rowRange(6, 12), residuals)), 1e-6);
    assertClose(start.rowRange(0, 6), update.dictionary().atoms().rowRange(0, 6), 0);
  }

  @Test
  void aResumedRunNeedsTheSameOnes() throws IOException {
    Online.Builder builder = Online.builder().atoms(14);
    Online without = builder.build();
    Online with = builder.fixedAtoms(Dictionary.of(known)).build();
    OnlineState run = with.newState();
    run.update(problem.signals());
    ByteArrayOutputStream saved = new ByteArrayOutputStream();
    run.save(saved);
    assertRefused(
        "its 6 fixed atoms", () -> without.resume(new ByteArrayInputStream(saved.toByteArray())));
    OnlineState resumed = with.resume(new ByteArrayInputStream(saved.toByteArray()));
    resumed.update(problem.signals());
    assertClose(known, resumed.model().signalAtoms().rowRange(0, 6), 0);
    assertRefused("a value below 0", builder.nonNegativeAtoms(true)::build);
  }
}
