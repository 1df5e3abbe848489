package io.sparrow.series;

import io.sparrow.coding.Code;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Mask;
import io.sparrow.linalg.Matrix;
import java.util.stream.IntStream;

/** A series as one signal over the explicit matrix of all shifts, without its hidden values. */
record AllShifts(Matrix shifts, double[] signal, int atomCount) {
  static AllShifts of(SeriesModel model, Matrix series, Mask mask) {
    int channels = model.channels(), count = model.atomCount();
    Matrix atoms = model.atoms();
    int[] kept =
        IntStream.range(0, series.rows() * channels)
            .filter(at -> mask.isObserved(at / channels, at % channels))
            .toArray();
    Matrix shifts = Matrix.zeros((series.rows() - model.length() + 1) * count, kept.length);
    for (int row = 0; row < shifts.rows(); row++) {
      for (int i = 0; i < kept.length; i++) {
        int within = kept[i] - row / count * channels;
        if (within >= 0 && within < atoms.columns()) {
          shifts.set(row, i, atoms.get(row % count, within));
        }
      }
    }
    double[] signal =
        IntStream.of(kept).mapToDouble(at -> series.get(at / channels, at % channels)).toArray();
    return new AllShifts(shifts, signal, count);
  }

  Dictionary dictionary() {
    return Dictionary.of(shifts);
  }

  double[] dense(Events events) {
    double[] code = new double[shifts.rows()];
    for (int i = 0; i < events.size(); i++) {
      code[(int) events.time(i) * atomCount + events.atom(i)] += events.value(i);
    }
    return code;
  }

  double[] dense(Code sparse) {
    double[] code = new double[shifts.rows()];
    for (int i = 0; i < sparse.size(); i++) {
      code[sparse.index(i)] = sparse.value(i);
    }
    return code;
  }

  double[] residual(double[] code) {
    double[] residual = signal.clone();
    for (int row = 0; row < code.length; row++) {
      for (int i = 0; i < residual.length && code[row] != 0; i++) {
        residual[i] -= code[row] * shifts.get(row, i);
      }
    }
    return residual;
  }

  double[] correlations(double[] code) {
    double[] residual = residual(code);
    return IntStream.range(0, code.length)
        .mapToDouble(
            row ->
                IntStream.range(0, residual.length)
                    .mapToDouble(i -> residual[i] * shifts.get(row, i))
                    .sum())
        .toArray();
  }

  double objective(double[] code, double lambda) {
    double sum = 0;
    for (double value : residual(code)) {
      sum += value * value / 2;
    }
    for (double value : code) {
      sum += lambda * Math.abs(value);
    }
    return sum;
  }
}
