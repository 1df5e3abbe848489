package io.sparrow.coding;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The greedy coders straight from their definitions, solving every fit from scratch. */
record NaivePursuit(double[][] atoms) {
  static double dot(double[] x, double[] y) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += x[i] * y[i];
    }
    return sum;
  }

  double[] omp(double[] signal, int sparsity) {
    return simultaneous(new double[][] {signal}, sparsity)[0];
  }

  double[][] simultaneous(double[][] signals, int sparsity) {
    List<Integer> support = new ArrayList<>();
    while (support.size() < sparsity) {
      double[] scores = new double[atoms.length];
      for (double[] signal : signals) {
        double[] residual = residual(signal, fit(signal, support));
        for (int j = 0; j < atoms.length; j++) {
          scores[j] += Math.pow(correlation(j, residual), 2);
        }
      }
      support.addAll(top(1, others(support), j -> scores[j]));
    }
    return List.of(signals).stream().map(signal -> fit(signal, support)).toArray(double[][]::new);
  }

  double[] ormp(double[] signal, int sparsity) {
    List<Integer> support = new ArrayList<>();
    while (support.size() < sparsity) {
      support.addAll(
          top(1, others(support), j -> -error(signal, fit(signal, union(support, List.of(j))))));
    }
    return fit(signal, support);
  }

  double[] subspace(double[] signal, int sparsity) {
    List<Integer> support = List.of();
    while (true) {
      double[] code = fit(signal, support);
      double[] residual = residual(signal, code);
      List<Integer> merged =
          union(support, top(sparsity, others(support), j -> Math.abs(correlation(j, residual))));
      double[] wide = fit(signal, merged);
      support = top(sparsity, merged, j -> wide[j] * wide[j] * dot(atoms[j], atoms[j]));
      if (error(signal, fit(signal, support)) >= error(signal, code) * (1 - 1e-12)) {
        return code;
      }
    }
  }

  /** Finds each non-negative fit by trying every subset of the atoms. */
  double[] nonNegative(double[] signal, int sparsity) {
    double[] code = new double[atoms.length];
    List<Integer> support = List.of();
    while (support.size() < sparsity) {
      double[] residual = residual(signal, code);
      List<Integer> next = top(1, others(support), j -> correlation(j, residual));
      if (correlation(next.get(0), residual) < 1e-10) {
        break;
      }
      List<Integer> merged = union(support, next);
      for (int bits = 1; bits < 1 << merged.size(); bits++) {
        int chosen = bits;
        List<Integer> subset =
            merged.stream().filter(j -> (chosen >> merged.indexOf(j) & 1) == 1).toList();
        double[] trial = fit(signal, subset);
        if (subset.stream().allMatch(j -> trial[j] > 0)
            && error(signal, trial) < error(signal, code)) {
          code = trial;
          support = subset;
        }
      }
    }
    return code;
  }

  private double correlation(int atom, double[] residual) {
    return dot(atoms[atom], residual) / Math.sqrt(dot(atoms[atom], atoms[atom]));
  }

  private List<Integer> others(List<Integer> support) {
    return IntStream.range(0, atoms.length).filter(j -> !support.contains(j)).boxed().toList();
  }

  private static List<Integer> union(List<Integer> some, List<Integer> more) {
    List<Integer> all = new ArrayList<>(some);
    all.addAll(more);
    return all;
  }

  private List<Integer> top(int count, List<Integer> among, IntToDoubleFunction score) {
    double[] scores = new double[atoms.length];
    among.forEach(j -> scores[j] = score.applyAsDouble(j));
    return among.stream().sorted(Comparator.comparingDouble(j -> -scores[j])).limit(count).toList();
  }

  /** Least squares by Gauss–Jordan elimination on the normal equations. */
  private double[] fit(double[] signal, List<Integer> support) {
    int n = support.size();
    double[][] system = new double[n][n + 1];
    for (int i = 0; i < n; i++) {
      for (int j = 0; j <= n; j++) {
        system[i][j] = dot(atoms[support.get(i)], j < n ? atoms[support.get(j)] : signal);
      }
    }
    for (int pivot = 0; pivot < n; pivot++) {
      for (int i = 0; i < n; i++) {
        double factor = i == pivot ? 0 : system[i][pivot] / system[pivot][pivot];
        for (int j = 0; j <= n; j++) {
          system[i][j] -= factor * system[pivot][j];
        }
      }
    }
    double[] code = new double[atoms.length];
    for (int i = 0; i < n; i++) {
      code[support.get(i)] = system[i][n] / system[i][i];
    }
    return code;
  }

  private double[] residual(double[] signal, double[] code) {
    double[] residual = signal.clone();
    for (int j = 0; j < atoms.length; j++) {
      for (int i = 0; code[j] != 0 && i < signal.length; i++) {
        residual[i] -= code[j] * atoms[j][i];
      }
    }
    return residual;
  }

  double error(double[] signal, double[] code) {
    double[] residual = residual(signal, code);
    return Math.sqrt(dot(residual, residual));
  }
}
