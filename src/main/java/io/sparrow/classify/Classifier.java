package io.sparrow.classify;

import io.sparrow.coding.Model;
import io.sparrow.io.archive.Archive;
import io.sparrow.kernel.gemm.Product;
import io.sparrow.kernel.rows.Blocks;
import io.sparrow.learning.Report;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.check.Require;
import io.sparrow.linalg.parallel.Chunks;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gives each signal a class: the same one alone, in any batch and on any number of threads. A
 * {@link Trainer} makes a classifier, and one file holds it.
 *
 * <p>Immutable and shared between threads; each thread brings its own {@link Workspace}, with which
 * predicting allocates nothing once warm. Only Sparrow extends this class.
 */
public abstract class Classifier {
  /** The most signals that a workspace takes at once: whole tiles of a product. */
  static final int BLOCK = 48;

  private static final String KIND = "classifier";

  /** The kind of its last step, as a file names it. */
  final String name;

  /** Each may be null. */
  final Model model;

  final Report report;

  private final List<String> classes;
  private final int dimension;

  Classifier(String name, List<String> classes, int dimension, Model model, Report report) {
    this.name = name;
    this.classes = classes;
    this.dimension = dimension;
    this.model = model;
    this.report = report;
  }

  /** The labels that it answers with, in the order of {@link Labels#classes}. */
  public final List<String> classes() {
    return classes;
  }

  /** The number of values in a signal. */
  public final int dimension() {
    return dimension;
  }

  /**
   * The dictionary that it codes over, with its coder; empty if it does not code. In a {@link
   * Pipeline}, the model takes signals that have been through the pipeline's own preparation.
   */
  public final Optional<Model> model() {
    return Optional.ofNullable(model);
  }

  /** How learning the dictionary went; empty if none was learned. A file does not keep it. */
  public final Optional<Report> report() {
    return Optional.ofNullable(report);
  }

  /** False if an SVM stopped at its cap on iterations, short of its tolerance. */
  public boolean converged() {
    return true;
  }

  /** Returns its kind, sizes and settings by name, for people to read. */
  public final Map<String, String> describe() {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("classes", Integer.toString(classes.size()));
    facts.put("dimension", Integer.toString(dimension));
    facts.put("classifier", name);
    describe(facts);
    return facts;
  }

  void describe(Map<String, String> facts) {}

  /** Allocates what one thread needs to use this classifier. */
  public abstract Workspace newWorkspace();

  /** Returns the label of one signal, allocating a workspace. */
  public final String predict(double[] signal) {
    Require.equal("the length of the signal", signal.length, dimension);
    return classes.get(predict(signal, 0, newWorkspace()));
  }

  /** Returns the position in {@link #classes} for the signal that starts at {@code offset}. */
  public final int predict(double[] signal, int offset, Workspace workspace) {
    Require.range("the signal", signal.length, offset, dimension);
    checkOrigin(workspace);
    Trainer.checkSignal(0, signal, offset, dimension);
    classify(signal, offset, dimension, 1, workspace);
    return workspace.answers[0];
  }

  /** Returns the label of each row, allocating a workspace and the labels. */
  public final Labels predict(Matrix signals) {
    return predict(signals, Parallelism.sequential());
  }

  /** Returns the label of each row, allocating a workspace per thread and the labels. */
  public final Labels predict(Matrix signals, Parallelism parallelism) {
    Require.equal("the length of a signal", signals.columns(), dimension);
    int[] answers = new int[signals.rows()];
    Workspace[] workspaces = new Workspace[parallelism.threads()];
    Chunks.run(
        parallelism,
        Blocks.count(signals.rows(), BLOCK),
        (worker, chunk) -> {
          if (workspaces[worker] == null) {
            workspaces[worker] = newWorkspace();
          }
          predictBlock(signals, chunk * BLOCK, workspaces[worker], answers);
        });
    return new Labels(classes, answers);
  }

  /** Writes each row's position in {@link #classes}. */
  public final void predictInto(Matrix signals, Workspace workspace, int[] answers) {
    Require.equal("the length of a signal", signals.columns(), dimension);
    Require.equal("the length of answers", answers.length, signals.rows());
    checkOrigin(workspace);
    for (int first = 0; first < signals.rows(); first += BLOCK) {
      predictBlock(signals, first, workspace, answers);
    }
  }

  private void predictBlock(Matrix signals, int first, Workspace workspace, int[] answers) {
    int count = Math.min(BLOCK, signals.rows() - first);
    for (int row = first; row < first + count; row++) {
      Trainer.checkSignal(row, signals.array(), signals.rowStart(row), dimension);
    }
    classify(signals.array(), signals.rowStart(first), signals.stride(), count, workspace);
    System.arraycopy(workspace.answers, 0, answers, first, count);
  }

  /** Classifies up to {@link #BLOCK} checked signals, into the workspace's answers. */
  abstract void classify(double[] signals, int offset, int stride, int count, Workspace workspace);

  private void checkOrigin(Workspace workspace) {
    if (workspace.owner != this) {
      throw Require.failure(
          "workspace", "another classifier's", "one from this classifier's newWorkspace()");
    }
  }

  /** Writes an {@code .npz} file. A failure leaves any older file whole. */
  public final void save(Path file) throws IOException {
    toArchive().save(file);
  }

  /** Writes the bytes of an {@code .npz} file, and leaves the stream open. */
  public final void save(OutputStream out) throws IOException {
    toArchive().writeTo(out);
  }

  /** Writes what it has learned. */
  abstract void save(Archive archive);

  private Archive toArchive() {
    Archive archive = Archive.create(KIND);
    archive.put("classes", classes.toArray(new String[0]));
    archive.put("classifier", name);
    save(archive);
    return archive;
  }

  /** Reads a saved classifier. */
  public static Classifier load(Path file) throws IOException {
    return from(Archive.read(file), file);
  }

  /** Reads a saved classifier, such as a class-path resource, and leaves the stream open. */
  public static Classifier load(InputStream in) throws IOException {
    return from(Archive.read(in), "the stream");
  }

  private static Classifier from(Archive archive, Object source) throws IOException {
    try {
      if (!archive.kind().equals(KIND)) {
        throw Require.failure("the kind of model", archive.kind(), "a trained " + KIND);
      }
      List<String> classes = List.of(archive.texts("classes"));
      Require.atLeast("the number of classes", classes.size(), 1);
      String name = archive.text("classifier");
      Classifier last =
          switch (name) {
            case SvmClassifier.NAME -> SvmClassifier.load(classes, archive);
            case NearestNeighbour.NAME -> NearestNeighbour.load(classes, archive);
            case Src.NAME -> Src.load(classes, archive, source);
            case LcKsvd.NAME -> LcKsvd.load(classes, archive, source);
            default -> throw Require.failure("classifier", name, "svm, nn, src or lc-ksvd");
          };
      return PipelineClassifier.load(last, archive, source);
    } catch (IllegalArgumentException invalid) {
      throw new IOException(source + ": " + invalid.getMessage(), invalid);
    }
  }

  /**
   * Everything that a classifier writes to while it works. Make one per thread with {@link
   * #newWorkspace} and keep it: it never grows, and it stays usable after an exception.
   */
  public static final class Workspace {
    final int[] answers = new int[BLOCK];

    /** Arrays of the lengths that the classifier asked for. */
    final double[][] scratch;

    /** Null unless the classifier compares with stored signals. */
    Product product;

    /** Null unless the classifier prepares or codes its signals. */
    Features features;

    /** Null but in a pipeline, where it serves the last step. */
    Workspace inner;

    private final Classifier owner;

    Workspace(Classifier owner, int... lengths) {
      this.owner = owner;
      scratch = new double[lengths.length][];
      for (int i = 0; i < lengths.length; i++) {
        scratch[i] = new double[lengths[i]];
      }
    }

    /** The bytes that this workspace's arrays hold. */
    public long sizeInBytes() {
      long bytes = Integer.BYTES * BLOCK;
      for (double[] array : scratch) {
        bytes += (long) Double.BYTES * array.length;
      }
      return bytes
          + (product == null ? 0 : product.sizeInBytes())
          + (features == null ? 0 : features.sizeInBytes())
          + (inner == null ? 0 : inner.sizeInBytes());
    }
  }
}
