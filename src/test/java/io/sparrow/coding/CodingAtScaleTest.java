package io.sparrow.coding;

import static io.sparrow.testing.Matrices.gaussian;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.linalg.Matrix;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodingAtScaleTest {
  @Test
  void eightThreadsShareOneCoderForAMillionCalls() throws Exception {
    Random random = new Random(2);
    Coder omp = Omp.builder(Dictionary.of(gaussian(random, 32, 16))).sparsity(3).build();
    Coder coder = Model.of(Preparation.none().centred(), omp).coder();
    Matrix signals = gaussian(random, 1000, 16);
    Codes expected = coder.encode(signals);
    Callable<Integer> countMatches =
        () -> {
          Workspace workspace = coder.newWorkspace();
          Code code = coder.newCode();
          int matches = 0;
          for (int call = 0; call < 125_000; call++) {
            int row = call % 1000;
            coder.encodeInto(signals.array(), signals.rowStart(row), workspace, code);
            boolean same = code.size() == 3 && code.residualNorm() == expected.residualNorm(row);
            for (int k = 0; same && k < 3; k++) {
              same =
                  code.index(k) == expected.index(row, k)
                      && code.value(k) == expected.value(row, k);
            }
            matches += same ? 1 : 0;
          }
          return matches;
        };
    ExecutorService pool = Executors.newFixedThreadPool(8);
    try {
      for (Future<Integer> matches : pool.invokeAll(Collections.nCopies(8, countMatches))) {
        assertEquals(125_000, matches.get());
      }
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void aLargeDictionaryLoadsAndCodesInHalfAGigabyte(@TempDir Path folder) throws Exception {
    Path output = folder.resolve("output.txt");
    for (String step : List.of("save", "code")) {
      Process child =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-Xmx512m",
                  "-cp",
                  locationOf(Model.class) + File.pathSeparator + locationOf(Large.class),
                  Large.class.getName(),
                  step,
                  folder.resolve("model.npz").toString())
              .redirectErrorStream(true)
              .redirectOutput(output.toFile())
              .start();
      try {
        assertTrue(child.waitFor(5, TimeUnit.MINUTES));
        assertEquals(0, child.exitValue(), Files.readString(output));
      } finally {
        child.destroy();
      }
    }
    assertTrue(Files.readString(output).contains("recovered 24 of 24"), Files.readString(output));
  }

  private static Path locationOf(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  /** Runs in a JVM of its own, on 16,384 atoms of 768 values. */
  static final class Large {
    private static final int ATOMS = 16_384;
    private static final int DIMENSION = 768;

    public static void main(String[] args) throws IOException {
      if (args[0].equals("save")) {
        Model.of(Preparation.none(), Omp.builder(randomAtoms()).sparsity(32).build())
            .save(Path.of(args[1]));
        return;
      }
      Coder coder = Model.load(Path.of(args[1])).coder();
      Matrix planted = Matrix.zeros(12, ATOMS);
      for (int i = 0; i < 12 * 3; i++) {
        planted.set(i / 3, i * 449, 1 + i % 3);
      }
      Matrix signals = coder.decode(Codes.ofDense(planted));
      int recovered = matches(planted, coder.encode(signals));
      for (int i = 0; i < signals.array().length; i += 5) {
        signals.array()[i] = Double.NaN;
      }
      recovered += matches(planted, coder.encode(signals, Mask.hidingNaN(signals)));
      System.out.println("recovered " + recovered + " of 24");
    }

    private static Dictionary randomAtoms() {
      SplittableRandom random = new SplittableRandom(1);
      Matrix atoms = Matrix.zeros(ATOMS, DIMENSION);
      Arrays.setAll(atoms.array(), i -> random.nextDouble(-1, 1));
      return Dictionary.of(atoms);
    }

    private static int matches(Matrix planted, Codes codes) {
      int matches = 0;
      for (int row = 0; row < codes.count(); row++) {
        boolean same = codes.size(row) == 3;
        for (int k = 0; same && k < 3; k++) {
          same = Math.abs(codes.value(row, k) - planted.get(row, codes.index(row, k))) < 1e-9;
        }
        matches += same && codes.residualNorm(row) < 1e-9 ? 1 : 0;
      }
      return matches;
    }
  }
}
