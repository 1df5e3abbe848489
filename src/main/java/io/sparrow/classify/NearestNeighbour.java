package io.sparrow.classify;

import io.sparrow.io.archive.Archive;
import io.sparrow.kernel.gemm.Product;
import io.sparrow.kernel.rows.Blocks;
import io.sparrow.kernel.rows.Vectors;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.check.Require;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Answers with the label of the training signal at the least Euclidean distance, and the first one
 * among equals.
 *
 * <p>Immutable and shared between threads. Its classifier holds two copies of the training signals.
 */
public final class NearestNeighbour extends Trainer {
  static final String NAME = "nn";

  private NearestNeighbour() {}

  /** Returns the trainer, which has no settings. */
  public static NearestNeighbour create() {
    return new NearestNeighbour();
  }

  @Override
  Classifier train(Matrix signals, Labels labels, Parallelism parallelism) {
    return new Trained(signals.copy(), labels);
  }

  static Classifier load(List<String> classes, Archive archive) throws IOException {
    Matrix signals = archive.matrix("neighbours");
    Require.atLeast("the number of neighbours", signals.rows(), 1);
    Require.finite("neighbours", signals);
    return new Trained(signals, Labels.load(classes, archive, "neighbour_classes", signals.rows()));
  }

  private static final class Trained extends Classifier {
    /** Neighbours taken at once, so that their products with a block stay in the cache. */
    private static final int GROUP = 256;

    private final Matrix neighbours;
    private final Labels labels;
    private final KernelColumns[] groups;

    Trained(Matrix neighbours, Labels labels) {
      super(NAME, labels.classes(), neighbours.columns(), null, null);
      this.neighbours = neighbours;
      this.labels = labels;
      KernelFunction product = new KernelFunction(Svm.Kernel.LINEAR, 1, 1, 0);
      groups = new KernelColumns[Blocks.count(neighbours.rows(), GROUP)];
      for (int group = 0, first = 0; group < groups.length; group++, first += GROUP) {
        Matrix rows = neighbours.rowRange(first, Math.min(neighbours.rows(), first + GROUP));
        groups[group] = new KernelColumns(product, rows);
      }
    }

    @Override
    void describe(Map<String, String> facts) {
      facts.put("neighbours", Integer.toString(neighbours.rows()));
    }

    @Override
    void save(Archive archive) {
      archive.put("neighbours", neighbours);
      archive.put("neighbour_classes", labels.numbers());
    }

    @Override
    public Workspace newWorkspace() {
      Workspace workspace = new Workspace(this, BLOCK * GROUP, BLOCK);
      workspace.product = Product.forPackedOperands();
      return workspace;
    }

    private double squaredDistance(int neighbour, double[] signal, int at) {
      double sum = 0;
      for (int j = 0, from = neighbours.rowStart(neighbour); j < dimension(); j++) {
        double difference = signal[at + j] - neighbours.array()[from + j];
        sum += difference * difference;
      }
      return sum;
    }

    /** ‖x‖² + ‖y‖² − 2xᵀy can cancel, so it only picks the distances that are worth measuring. */
    @Override
    void classify(double[] signals, int offset, int stride, int count, Workspace workspace) {
      double[] products = workspace.scratch[0];
      double[] nearest = workspace.scratch[1];
      double lessRounding = 1 - 4 * (dimension() + 2) * Math.ulp(1.0);
      Arrays.fill(nearest, Double.POSITIVE_INFINITY);
      for (int group = 0; group < groups.length; group++) {
        KernelColumns columns = groups[group];
        columns.rowsInto(signals, offset, stride, count, products, workspace.product);
        int size = Math.min(GROUP, neighbours.rows() - group * GROUP);
        for (int i = 0, at = offset; i < count; i++, at += stride) {
          double square = Vectors.ops().dot(signals, at, signals, at, dimension());
          for (int j = 0; j < size; j++) {
            double atLeast =
                lessRounding * (square + columns.squares[j]) - 2 * products[i * columns.width + j];
            if (atLeast < nearest[i]) {
              double distance = squaredDistance(group * GROUP + j, signals, at);
              if (distance < nearest[i]) {
                nearest[i] = distance;
                workspace.answers[i] = labels.classOf(group * GROUP + j);
              }
            }
          }
        }
      }
    }
  }
}
