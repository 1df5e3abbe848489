package io.sparrow.classify;

import io.sparrow.io.internal.Archive;
import io.sparrow.kernel.Panels;
import io.sparrow.kernel.Product;
import io.sparrow.kernel.Vectors;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.internal.Require;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A trained {@link Svm}. The machines share their support vectors, which lie class by class. */
final class SvmClassifier extends Classifier {
  static final String NAME = "svm";

  private final KernelFunction kernel;
  private final double c;
  private final Matrix vectors;
  private final int[] counts;

  /** A column per support vector, and a row for each class but the vector's own. */
  private final Matrix weights;

  /** One for each {@link #pair}. */
  private final double[] biases;

  private final int cappedPairs;

  /** For each class, its support vectors and their weights, packed for products. */
  private final KernelColumns[] columns;

  private final Panels[] packedWeights;

  private SvmClassifier(
      List<String> classes,
      KernelFunction kernel,
      double c,
      Matrix vectors,
      int[] counts,
      Matrix weights,
      double[] biases,
      int cappedPairs) {
    super(classes, vectors.columns());
    this.kernel = kernel;
    this.c = c;
    this.vectors = vectors;
    this.counts = counts;
    this.weights = weights;
    this.biases = biases;
    this.cappedPairs = cappedPairs;
    columns = new KernelColumns[counts.length];
    packedWeights = new Panels[counts.length];
    for (int a = 0, first = 0; a < counts.length; first += counts[a++]) {
      columns[a] = new KernelColumns(kernel, vectors.rowRange(first, first + counts[a]));
      packedWeights[a] = new Panels(counts[a], weights.rows());
      packedWeights[a].pack(
          1, weights.array(), first, weights.stride(), true, counts[a], weights.rows());
    }
  }

  /** Keeps the signals that have a weight, given the weights of each class's members. */
  static SvmClassifier of(
      Matrix signals,
      Labels labels,
      KernelFunction kernel,
      double c,
      Matrix[] memberWeights,
      double[] biases,
      int cappedPairs) {
    int[][] members = labels.members();
    int others = members.length - 1;
    int[] counts = new int[members.length];
    int[] rows = new int[signals.rows()];
    Matrix kept = Matrix.zeros(signals.rows(), others);
    int total = 0;
    for (int a = 0; a < members.length; a++) {
      Matrix byMember = memberWeights[a].transpose();
      for (int i = 0; i < members[a].length; i++) {
        if (Vectors.ops().norm(byMember.array(), i * others, others) > 0) {
          Rows.copy(byMember, i, kept.array(), total);
          rows[total++] = members[a][i];
          counts[a]++;
        }
      }
    }
    Matrix vectors = Rows.select(signals, Arrays.copyOf(rows, total));
    Matrix weights = kept.rowRange(0, total).transpose();
    return new SvmClassifier(
        labels.classes(), kernel, c, vectors, counts, weights, biases, cappedPairs);
  }

  /** The number of the machine for classes a &lt; b, in the order (0, 1), (0, 2), …, (1, 2), …. */
  static int pair(int a, int b, int classes) {
    return a * (2 * classes - a - 1) / 2 + b - a - 1;
  }

  @Override
  public boolean converged() {
    return cappedPairs == 0;
  }

  private String kernelName() {
    return kernel.kind().name().toLowerCase(Locale.ROOT);
  }

  @Override
  void describe(Map<String, String> facts) {
    facts.put("classifier", NAME);
    facts.put("kernel", kernelName());
    facts.put("c", Double.toString(c));
    if (kernel.kind() != Svm.Kernel.LINEAR) {
      facts.put("gamma", Double.toString(kernel.gamma()));
    }
    if (kernel.kind() == Svm.Kernel.POLYNOMIAL) {
      facts.put("degree", Integer.toString(kernel.degree()));
      facts.put("constant", Double.toString(kernel.constant()));
    }
    facts.put("support-vectors", Integer.toString(vectors.rows()));
    facts.put("capped-pairs", Integer.toString(cappedPairs));
  }

  @Override
  void save(Archive archive) {
    archive.put("classifier", NAME);
    archive.put("kernel", kernelName());
    archive.put("c", c);
    archive.put("gamma", kernel.gamma());
    archive.put("degree", kernel.degree());
    archive.put("constant", kernel.constant());
    archive.put("support_vectors", vectors);
    archive.put("support_counts", counts);
    archive.put("weights", weights);
    archive.put("biases", biases);
    archive.put("capped_pairs", cappedPairs);
  }

  static SvmClassifier load(List<String> classes, Archive archive) throws IOException {
    KernelFunction kernel =
        new KernelFunction(
            Svm.Kernel.valueOf(archive.text("kernel").toUpperCase(Locale.ROOT)),
            Require.positive("gamma", archive.number("gamma")),
            Require.between("degree", archive.integer("degree"), 1, 100),
            Require.nonNegative("constant", archive.number("constant")));
    int size = Require.between("the number of classes", classes.size(), 1, Svm.MAX_CLASSES);
    Matrix vectors = archive.matrix("support_vectors");
    int[] counts = archive.ints("support_counts");
    Matrix weights = archive.matrix("weights");
    double[] biases = archive.doubles("biases");
    Require.equal("the number of support_counts", counts.length, size);
    Require.equal("the sum of support_counts", Arrays.stream(counts).sum(), vectors.rows());
    Require.shape("weights", weights, size - 1, vectors.rows());
    Require.equal("the number of biases", biases.length, size * (size - 1) / 2);
    Require.finite("support_vectors", vectors);
    Require.finite("weights", weights);
    Require.finite("biases", 0, biases, 0, biases.length);
    double c = archive.number("c");
    return new SvmClassifier(
        classes, kernel, c, vectors, counts, weights, biases, archive.integer("capped_pairs"));
  }

  @Override
  public Workspace newWorkspace() {
    return new Scratch();
  }

  private final class Scratch extends Workspace {
    /** Many classes mean so many machines that a whole block's decisions would not fit. */
    final int block = Math.max(1, Math.min(BLOCK, (1 << 20) / (biases.length + 1)));

    final Product product = new Product(0, 0);
    final double[] decisions = new double[block * biases.length];
    final double[] votes = new double[counts.length];
    final double[] sums = new double[block * weights.rows()];
    final double[] values;

    Scratch() {
      super(SvmClassifier.this);
      values = new double[Require.arrayLength(block, columns[largestClass()].width)];
    }

    private int largestClass() {
      return Rows.largest(Arrays.stream(counts).asDoubleStream().toArray());
    }

    @Override
    void classify(double[] signals, int offset, int stride, int count, int[] answers, int first) {
      for (int start = 0; start < count; start += block) {
        int size = Math.min(block, count - start);
        decide(signals, offset + start * stride, stride, size);
        for (int i = 0; i < size; i++) {
          answers[first + start + i] = vote(i * biases.length);
        }
      }
    }

    /** Sums, for each signal and machine, the weighted kernel values of both its classes. */
    private void decide(double[] signals, int offset, int stride, int count) {
      Arrays.fill(decisions, 0, count * biases.length, 0);
      int others = counts.length - 1;
      for (int a = 0; a < counts.length; a++) {
        columns[a].rowsInto(signals, offset, stride, count, values, product);
        product
            .left(values, 0, columns[a].width)
            .right(packedWeights[a])
            .into(sums, 0, others)
            .run(count, others, counts[a], 1, 0);
        for (int other = 0; other < others; other++) {
          int pair = other < a ? pair(other, a, counts.length) : pair(a, other + 1, counts.length);
          for (int i = 0; i < count; i++) {
            decisions[i * biases.length + pair] += sums[i * others + other];
          }
        }
      }
    }

    private int vote(int at) {
      Arrays.fill(votes, 0);
      for (int a = 0, pair = 0; a < votes.length; a++) {
        for (int b = a + 1; b < votes.length; b++, pair++) {
          double decision = decisions[at + pair] + biases[pair];
          if (!Double.isFinite(decision)) {
            throw new IllegalArgumentException(
                "a signal is so large that the kernel overflows, expected the training set's scale");
          }
          votes[decision >= 0 ? a : b]++;
        }
      }
      return Rows.largest(votes);
    }

    @Override
    public long sizeInBytes() {
      return product.sizeInBytes()
          + (long) Double.BYTES * (decisions.length + votes.length + sums.length + values.length);
    }
  }
}
