package io.sparrow.series.atoms;

import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import io.sparrow.series.Events;
import io.sparrow.series.window.ShiftedAtoms;
import java.util.Arrays;

/** Turns events back into samples. */
public final class Synthesis {
  private Synthesis() {}

  /** Fills a stretch that starts at this time. Atoms that overhang it are cut. */
  public static void into(ShiftedAtoms atoms, Events events, long time, Matrix stretch) {
    int channels = atoms.channels;
    double[] values = stretch.array();
    for (int row = 0; row < stretch.rows(); row++) {
      Arrays.fill(values, stretch.rowStart(row), stretch.rowStart(row) + channels, 0);
    }
    int event = events.firstFrom(time - atoms.length + 1);
    for (; event < events.size() && events.time(event) - time < stretch.rows(); event++) {
      int atom = Require.between("the atom of an event", events.atom(event), 0, atoms.count - 1);
      int start = (int) (events.time(event) - time);
      int end = (int) Math.min(stretch.rows(), (long) start + atoms.length);
      for (int row = Math.max(0, start); row < end; row++) {
        int from = atom * atoms.size() + (row - start) * channels, to = stretch.rowStart(row);
        for (int channel = 0; channel < channels; channel++) {
          values[to + channel] += events.value(event) * atoms.values[from + channel];
        }
      }
    }
  }

  /** A compact series less its events, in a new matrix. */
  public static Matrix residual(ShiftedAtoms atoms, Events events, Matrix series) {
    Matrix residual = Matrix.zeros(series.rows(), series.columns());
    into(atoms, events, 0, residual);
    double[] values = residual.array();
    for (int at = 0; at < values.length; at++) {
      values[at] = series.array()[at] - values[at];
    }
    return residual;
  }
}
