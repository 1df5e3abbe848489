package io.sparrow.learning;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.assertRefused;
import static io.sparrow.testing.Matrices.gaussian;
import static io.sparrow.testing.Matrices.scaled;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Model;
import io.sparrow.coding.Preparation;
import io.sparrow.linalg.FloatMatrix;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Precision;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Learners in single precision and from floats, against the same learners on doubles. */
class SinglePrecisionLearningTest {
  private final FloatMatrix floats = FloatMatrix.copyOf(gaussian(new Random(4), 300, 16));
  private final Matrix doubles = Matrix.copyOf(floats);

  private static List<LearnerBuilder<?>> builders(double scale) {
    return List.of(
        SimCo.builder().sparsity(3).atoms(24).iterations(4),
        SimCo.builder().sparsity(3).batchSize(100).atoms(24).iterations(2),
        KSvd.builder().sparsity(3).atoms(24).iterations(4),
        Mod.builder().sparsity(3).atoms(24).iterations(4),
        Online.builder().lambda(0.8 * scale).batchSize(50).atoms(24).iterations(2),
        Jsdl.builder().atoms(8).iterations(10));
  }

  private static Matrix atoms(Fit fit) {
    return fit.model().dictionary().atoms();
  }

  @Test
  void doublePrecisionTakesFloatsExactly() {
    for (Preparation preparation : List.of(Preparation.none(), Preparation.none().centred())) {
      for (LearnerBuilder<?> builder : builders(1)) {
        Learner learner = builder.preparation(preparation).keepCodes(true).build();
        Fit expected = learner.fit(doubles);
        Fit actual = learner.fit(floats);
        assertClose(atoms(expected), atoms(actual), 0);
        assertClose(expected.codes().toDense(), actual.codes().toDense(), 0);
      }
    }
  }

  @Test
  void singlePrecisionReachesTheObjectiveOfDoubleAndSavesItsModel() throws IOException {
    for (LearnerBuilder<?> builder : builders(1)) {
      builder.preparation(Preparation.none().scaled(1.1));
      double expected = builder.build().fit(doubles).report().objective();
      Fit fit = builder.precision(Precision.SINGLE).build().toBuilder().build().fit(floats);
      assertEquals(expected, fit.report().objective(), 0.005 * expected);

      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      fit.model().save(bytes);
      Model loaded = Model.load(new ByteArrayInputStream(bytes.toByteArray()));
      assertEquals(Precision.SINGLE, loaded.coder().dictionary().precision());
      assertClose(
          fit.model().coder().encode(floats).toDense(), loaded.coder().encode(floats).toDense(), 0);
    }
  }

  @Test
  void learnsTheSameAtomsFromFloatsNearTheEndsOfTheirRange() {
    for (double scale : new double[] {0x1p-100, 0x1p100}) {
      FloatMatrix far = FloatMatrix.copyOf(scaled(scale, doubles));
      for (int i = 0; i < 5; i++) {
        Fit expected = builders(1).get(i).precision(Precision.SINGLE).build().fit(floats);
        Fit actual = builders(scale).get(i).precision(Precision.SINGLE).build().fit(far);
        assertClose(atoms(expected), atoms(actual), 1e-4);
      }
    }
  }

  @Test
  void aPreparationMayLeaveTheRangeOfFloats() {
    SimCo.Builder builder = SimCo.builder().atoms(24).iterations(2).precision(Precision.SINGLE);
    Matrix expected = atoms(builder.build().fit(floats));
    builder.preparation(Preparation.none().scaled(0x1p-200));
    assertClose(expected, atoms(builder.build().fit(floats)), 1e-4);
  }

  @Test
  void badSignalsGetTheErrorsOfDoubles() {
    floats.set(201, 3, Float.NaN);
    for (LearnerBuilder<?> builder : builders(1)) {
      Learner learner = builder.precision(Precision.SINGLE).build();
      assertRefused("row 201, column 3", () -> learner.fit(floats));
      assertRefused("the number of signals is 0", () -> learner.fit(FloatMatrix.zeros(0, 16)));
    }
  }

  @Test
  void aSavedRunGoesOnAsIfItHadNeverStopped() throws IOException {
    Online.Builder builder =
        Online.builder().lambda(0.8).batchSize(50).atoms(24).precision(Precision.SINGLE);
    builder.fixedAtoms(Dictionary.of(scaled(0.1, doubles.rowRange(0, 1))));
    OnlineState run = builder.build().newState();
    run.update(doubles.rowRange(0, 150));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    run.save(bytes);
    OnlineState resumed = builder.build().resume(new ByteArrayInputStream(bytes.toByteArray()));
    run.update(doubles.rowRange(150, 300));
    resumed.update(doubles.rowRange(150, 300));
    assertClose(run.model().dictionary().atoms(), resumed.model().dictionary().atoms(), 0);

    Online wide = builder.precision(Precision.DOUBLE).build();
    assertRefused(
        "precision is double, expected single",
        () -> wide.resume(new ByteArrayInputStream(bytes.toByteArray())));
  }
}
