package io.sparrow.classify;

import io.sparrow.io.archive.Archive;
import io.sparrow.kernel.gemm.Panels;
import io.sparrow.kernel.gemm.Product;
import io.sparrow.kernel.rows.Vectors;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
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

  /** The signals decided at once: fewer than a block where the machines are very many. */
  private final int batch;

  private SvmClassifier(
      List<String> classes,
      KernelFunction kernel,
      double c,
      Matrix vectors,
      int[] counts,
      Matrix weights,
      double[] biases,
      int cappedPairs) {
    super(NAME, classes, vectors.columns(), null, null);
    this.kernel = kernel;
    this.c = c;
    this.vectors = vectors;
    this.counts = counts;
    this.weights = weights;
    this.biases = biases;
    this.cappedPairs = cappedPairs;
    batch = Math.max(1, Math.min(BLOCK, (1 << 20) / (biases.length + 1)));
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
    return kernel.kind.name().toLowerCase(Locale.ROOT);
  }

  @Override
  void describe(Map<String, String> facts) {
    facts.put("kernel", kernelName());
    facts.put("c", Double.toString(c));
    if (kernel.kind != Svm.Kernel.LINEAR) {
      facts.put("gamma", Double.toString(kernel.gamma));
    }
    if (kernel.kind == Svm.Kernel.POLYNOMIAL) {
      facts.put("degree", Integer.toString(kernel.degree));
      facts.put("constant", Double.toString(kernel.constant));
    }
    facts.put("support-vectors", Integer.toString(vectors.rows()));
    facts.put("capped-pairs", Integer.toString(cappedPairs));
  }

  @Override
  void save(Archive archive) {
    archive.put("kernel", kernelName());
    archive.put("c", c);
    archive.put("gamma", kernel.gamma);
    archive.put("degree", kernel.degree);
    archive.put("constant", kernel.constant);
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
    int widest = 0;
    for (KernelColumns ofClass : columns) {
      widest = Math.max(widest, ofClass.width);
    }
    Workspace workspace =
        new Workspace(
            this,
            batch * biases.length,
            counts.length,
            Require.arrayLength(batch, widest),
            batch * weights.rows());
    workspace.product = Product.forPackedOperands();
    return workspace;
  }

  @Override
  void classify(double[] signals, int offset, int stride, int count, Workspace workspace) {
    double[] decisions = workspace.scratch[0];
    double[] votes = workspace.scratch[1];
    for (int start = 0; start < count; start += batch) {
      int size = Math.min(batch, count - start);
      decide(signals, offset + start * stride, stride, size, workspace);
      for (int i = 0; i < size; i++) {
        workspace.answers[start + i] = vote(decisions, i * biases.length, votes);
      }
    }
  }

  /** Sums, for each signal and machine, the weighted kernel values of both its classes. */
  private void decide(double[] signals, int offset, int stride, int count, Workspace workspace) {
    double[] decisions = workspace.scratch[0];
    double[] values = workspace.scratch[2];
    double[] sums = workspace.scratch[3];
    Product product = workspace.product;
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

  private int vote(double[] decisions, int at, double[] votes) {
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
}
