package io.sparrow.classify;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.coding.Omp;
import io.sparrow.coding.Preparation;
import io.sparrow.learning.KSvd;
import io.sparrow.linalg.Matrix;
import io.sparrow.testing.Allocation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every classifier promises. */
class ClassifierTest {
  private static final Samples TRAIN = Samples.planes(1, 80, 13, 4);
  private static final Samples TEST = Samples.planes(2, 101, 13, 4);

  @Nested
  class OfSvm extends Contract {
    OfSvm() {
      super(Svm.builder().build());
    }
  }

  @Nested
  class OfLinearSvm extends Contract {
    OfLinearSvm() {
      super(LinearSvm.builder().build());
    }
  }

  @Nested
  class OfNearestNeighbour extends Contract {
    OfNearestNeighbour() {
      super(NearestNeighbour.create());
    }
  }

  @Nested
  class OfSrc extends Contract {
    OfSrc() {
      super(Src.create());
    }
  }

  @Nested
  class OfLcKsvd extends Contract {
    OfLcKsvd() {
      super(LcKsvd.builder().atoms(8).sparsity(2).build());
    }
  }

  @Nested
  class OfPipelineWithALearner extends Contract {
    OfPipelineWithALearner() {
      super(
          Pipeline.builder()
              .preparation(Preparation.none().scaled(0.5))
              .learner(KSvd.builder().atoms(10).sparsity(3).iterations(3).build())
              .unitNormCodes(true)
              .classifier(Svm.builder().kernel(Svm.Kernel.POLYNOMIAL).build())
              .build());
    }
  }

  @Nested
  class OfPipelineWithoutOne extends Contract {
    OfPipelineWithoutOne() {
      super(
          Pipeline.builder()
              .preparation(Preparation.none().centred())
              .classifier(Src.withCoder(atoms -> Omp.builder(atoms).sparsity(3).build()))
              .build());
    }
  }

  abstract static class Contract {
    private final Trainer trainer;

    Contract(Trainer trainer) {
      this.trainer = trainer;
    }

    @Test
    void learnsAndLeavesItsInputAlone() {
      Matrix signals = TRAIN.signals().copy();
      Classifier classifier = trainer.fit(signals, TRAIN.labels());
      assertClose(TRAIN.signals(), signals, 0);
      signals.set(0, 0, Double.NaN);
      assertArrayEquals(Samples.bytes(TRAIN.fit(trainer)), Samples.bytes(classifier));
      assertTrue(TEST.accuracy(classifier) >= 0.95, "accuracy " + TEST.accuracy(classifier));
    }

    @Test
    void threadsBatchesAndStridesChangeNothing() {
      Classifier classifier = TRAIN.fit(trainer);
      Matrix view = Matrix.zeros(90, 20).block(2, 3, 80, 13);
      TRAIN.signals().copyInto(view);
      assertArrayEquals(
          Samples.bytes(classifier),
          Samples.bytes(trainer.fit(view, TRAIN.labels(), Samples.THREADS)));
      Matrix noise = Samples.clouds(3, 120, 17, 5, 1).signals().block(1, 2, 110, 13);
      Labels batch = classifier.predict(noise, Samples.THREADS);
      int[] answers = new int[noise.rows()];
      classifier.predictInto(noise, classifier.newWorkspace(), answers);
      for (int row = 0; row < noise.rows(); row++) {
        assertEquals(batch.get(row), classifier.predict(noise.row(row)));
        assertEquals(batch.classOf(row), answers[row]);
      }
      assertEquals(0, classifier.predict(Matrix.zeros(0, 13)).count());
    }

    @Test
    void predictsOneSignalWithoutAllocating() {
      Classifier classifier = TRAIN.fit(trainer);
      Classifier.Workspace workspace = classifier.newWorkspace();
      assertTrue(workspace.sizeInBytes() > 0);
      Allocation.assertNoneOnceWarm(
          () -> {
            for (int row = 0; row < 20; row++) {
              classifier.predict(TEST.signals().array(), 13 * row, workspace);
            }
          });
    }

    @Test
    void savesAndLoadsBitForBit(@TempDir Path folder) throws IOException {
      Classifier classifier = TRAIN.fit(trainer);
      Path file = folder.resolve("model.npz");
      classifier.save(file);
      Classifier loaded = Classifier.load(file);
      assertArrayEquals(Files.readAllBytes(file), Samples.bytes(loaded));
      assertEquals(classifier.describe(), loaded.describe());
      Matrix noise = Samples.clouds(3, 60, 13, 5, 1).signals();
      assertEquals(classifier.predict(noise).toList(), loaded.predict(noise).toList());
    }

    @Test
    void aFileThatLacksAnEntryIsRefused() throws IOException {
      byte[] whole = Samples.bytes(TRAIN.fit(trainer));
      List<String> names = new ArrayList<>();
      without("", whole, names);
      // A coder's limits are optional, so a file without one is still a model.
      names.removeIf(name -> name.contains("coding/") || name.contains("model/"));
      for (String name : names) {
        byte[] damaged = without(name, whole, new ArrayList<>());
        assertThrows(
            IOException.class, () -> Classifier.load(new ByteArrayInputStream(damaged)), name);
      }
    }

    @Test
    void oneClassIsAlwaysTheAnswer() throws IOException {
      Labels same = Labels.of(Collections.nCopies(80, "only"));
      byte[] saved = Samples.bytes(trainer.fit(TRAIN.signals(), same));
      Labels answers = Classifier.load(new ByteArrayInputStream(saved)).predict(TEST.signals());
      assertEquals(Collections.nCopies(101, "only"), answers.toList());
    }

    @Test
    void aClassOfOneMemberIsRecognisedAndItsTextSurvives() throws IOException {
      String rare = " größe, \"𝄞\" ";
      Matrix signals = TRAIN.signals().copy();
      for (int j = 0; j < 13; j++) {
        signals.set(79, j, j % 2 == 0 ? 3 : -3);
      }
      List<String> labels = new ArrayList<>(TRAIN.labels().toList());
      labels.set(79, rare);
      byte[] saved = Samples.bytes(trainer.fit(signals, Labels.of(labels)));
      assertEquals(rare, Classifier.load(new ByteArrayInputStream(saved)).predict(signals.row(79)));
    }

    @Test
    void aClassOfZerosAndAClassOfCopiesDoNoHarm() {
      Matrix signals = TRAIN.signals().copy();
      for (int row = 0; row < 80; row += 4) {
        Matrix.zeros(1, 13).copyInto(signals.rowRange(row, row + 1));
        TRAIN.signals().rowRange(1, 2).copyInto(signals.rowRange(row + 1, row + 2));
      }
      Labels answers = trainer.fit(signals, TRAIN.labels()).predict(signals.rowRange(0, 4));
      assertEquals(List.of("0", "1", "2", "3"), answers.toList());
    }

    @Test
    void anInterruptedFitReturnsNoClassifier() {
      Thread.currentThread().interrupt();
      try {
        assertThrows(CancellationException.class, () -> TRAIN.fit(trainer));
      } finally {
        assertTrue(Thread.interrupted());
      }
    }

    @Test
    void misuseIsRefusedAndTheWorkspaceSurvives() {
      assertRefused(
          "the number of labels is 101, expected 80",
          () -> trainer.fit(TRAIN.signals(), TEST.labels()));
      assertRefused("signals is 0", () -> trainer.fit(Matrix.zeros(0, 3), Labels.of(List.of())));
      Matrix broken = TRAIN.signals().copy();
      broken.set(60, 4, Double.NaN);
      assertRefused("row 60, column 4", () -> trainer.fit(broken, TRAIN.labels()));

      Classifier classifier = TRAIN.fit(trainer);
      Classifier.Workspace workspace = classifier.newWorkspace();
      assertRefused(
          "row 60, column 4", () -> classifier.predictInto(broken, workspace, new int[80]));
      assertRefused("expected 13", () -> classifier.predict(new double[12]));
      double[] signal = TRAIN.signals().row(2);
      assertRefused("another classifier's", () -> TRAIN.fit(trainer).predict(signal, 0, workspace));
      assertEquals(2, classifier.predict(signal, 0, workspace));
    }
  }

  /** Copies an archive but for one entry, and lists the entries. */
  private static byte[] without(String name, byte[] archive, List<String> names)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(archive));
        ZipOutputStream out = new ZipOutputStream(bytes)) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        names.add(entry.getName());
        if (!entry.getName().equals(name)) {
          out.putNextEntry(new ZipEntry(entry.getName()));
          in.transferTo(out);
        }
      }
    }
    return bytes.toByteArray();
  }
}
