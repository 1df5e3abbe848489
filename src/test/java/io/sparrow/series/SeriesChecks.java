package io.sparrow.series;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sparrow.coding.Mask;
import io.sparrow.linalg.Matrix;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** What the tests of series share. */
final class SeriesChecks {
  private SeriesChecks() {}

  static List<String> lines(Events events) {
    return IntStream.range(0, events.size())
        .mapToObj(i -> events.time(i) + " " + events.atom(i) + " " + events.value(i))
        .toList();
  }

  static void assertSameEvents(Events expected, Events actual) {
    assertEquals(lines(expected), lines(actual));
  }

  static double objective(SeriesModel model, Matrix series, Events events, double lambda) {
    double sum = 0;
    for (double value : model.residual(series, events).array()) {
      sum += Double.isNaN(value) ? 0 : value * value / 2;
    }
    for (int i = 0; i < events.size(); i++) {
      sum += lambda * Math.abs(events.value(i));
    }
    return sum;
  }

  /** Hides this share of the values at random, and a run of whole samples. */
  static Mask mask(Random random, Matrix series, double share, int run) {
    Mask mask = Mask.allObserved(series.rows(), series.columns());
    for (int row = 0; row < series.rows(); row++) {
      boolean inRun = row >= series.rows() / 2 && row < series.rows() / 2 + run;
      for (int column = 0; column < series.columns(); column++) {
        mask.setObserved(row, column, !inRun && random.nextDouble() >= share);
      }
    }
    return mask;
  }

  /** Atoms that change slowly, so that neighbouring shifts are nearly parallel. */
  static SeriesModel smoothAtoms(Random random, int count, int length, int channels) {
    Matrix atoms = Matrix.zeros(count, length * channels);
    for (int atom = 0; atom < count; atom++) {
      double phase = 3 * random.nextDouble(), size = 0.5 + random.nextDouble();
      for (int i = 0; i < atoms.columns(); i++) {
        double along = Math.PI * (i / channels + 0.5) / length;
        atoms.set(atom, i, size * Math.sin(along) * Math.sin(along * atom + phase + i % channels));
      }
    }
    return SeriesModel.of(atoms, channels);
  }
}
