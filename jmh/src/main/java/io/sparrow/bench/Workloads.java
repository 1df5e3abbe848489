package io.sparrow.bench;

import static io.sparrow.bench.Inputs.dictionary;
import static io.sparrow.bench.Inputs.gaussian;
import static io.sparrow.bench.Inputs.lowRank;
import static io.sparrow.bench.Inputs.unitRows;

import io.sparrow.classify.Classifier;
import io.sparrow.classify.Labels;
import io.sparrow.classify.Svm;
import io.sparrow.coding.Code;
import io.sparrow.coding.Coder;
import io.sparrow.coding.Codes;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.GroupCoder;
import io.sparrow.coding.JointCoder;
import io.sparrow.coding.Lasso;
import io.sparrow.coding.Mask;
import io.sparrow.coding.Omp;
import io.sparrow.coding.Ormp;
import io.sparrow.coding.Penalty;
import io.sparrow.coding.SimultaneousOmp;
import io.sparrow.coding.SubspacePursuit;
import io.sparrow.coding.Workspace;
import io.sparrow.image.Denoiser;
import io.sparrow.image.Image;
import io.sparrow.image.Inpainter;
import io.sparrow.learning.AlternatingLearner;
import io.sparrow.learning.DictionaryUpdate;
import io.sparrow.learning.Jsdl;
import io.sparrow.learning.KSvd;
import io.sparrow.learning.Online;
import io.sparrow.learning.OnlineState;
import io.sparrow.learning.SimCo;
import io.sparrow.linalg.Cholesky;
import io.sparrow.linalg.Gemm;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Qr;
import java.util.stream.IntStream;

/** Everything that is measured, by name. Each uses the exported API alone. */
final class Workloads {
  /** The signals in one operation of a batch coder. */
  static final int BATCH = 480;

  private Workloads() {}

  /** Sets up the inputs, and returns one operation on them. */
  static Runnable named(String name) {
    return switch (name) {
      case "gemm-skinny" -> gemm(256, 10_000, 64);
      case "omp-64x256" -> batch(omp(256, 64, 8), BATCH);
      case "omp-256x1024" -> batch(omp(1024, 256, 16), BATCH);
      case "omp-768x16384" -> batch(omp(16_384, 768, 8), 48);
      case "omp-one" -> oneByOne(omp(256, 64, 8));
      case "omp-masked" -> masked(omp(256, 64, 8));
      case "omp-non-negative" ->
          batch(Omp.builder(dictionary(256, 64)).sparsity(8).nonNegative(true).build(), BATCH);
      case "ormp" -> batch(Ormp.builder(dictionary(256, 64)).sparsity(8).build(), BATCH);
      case "subspace-pursuit" ->
          batch(SubspacePursuit.builder(dictionary(256, 64)).sparsity(8).build(), BATCH);
      case "simultaneous-omp" ->
          group(SimultaneousOmp.builder(dictionary(256, 64)).sparsity(8).build());
      case "lasso" -> batch(Lasso.builder(dictionary(256, 64)).lambda(0.15).build(), BATCH);
      case "admm-100-iterations" ->
          group(
              JointCoder.builder(dictionary(128, 64))
                  .penalty(Penalty.l21())
                  .lambda(0.5)
                  .tolerance(1e-300)
                  .maxIterations(100)
                  .build());
      case "jsdl-encoder" ->
          oneByOne(Jsdl.builder().atoms(50).build().fit(lowRank(300, 784, 50)).model().coder());
      case "svm-predict" -> predict();
      // With one μ the update would converge on its fixed support, and stop searching the line.
      case "simco-iteration" ->
          iteration(SimCo.builder().atoms(256).mu(step -> step % 2 == 0 ? 0.05 : 0.2).build());
      case "ksvd-iteration" -> iteration(KSvd.builder().atoms(256).build());
      case "online-batch" -> online();
      case "jsdl-fit" -> jsdlFit();
      case "denoise", "inpaint" -> restore(name.equals("denoise"));
      case "control" -> control();
      default ->
          sized(
              name.substring(0, name.lastIndexOf('-')),
              Integer.parseInt(name.substring(name.lastIndexOf('-') + 1)));
    };
  }

  private static Runnable sized(String kind, int size) {
    if (kind.equals("gemm")) {
      return gemm(size, size, size);
    }
    Matrix a = Inputs.positiveDefinite(size);
    if (kind.equals("cholesky")) {
      Cholesky cholesky = Cholesky.withCapacity(size);
      return () -> cholesky.factor(a);
    }
    if (kind.equals("qr")) {
      Qr qr = Qr.withCapacity(size, size);
      return () -> qr.factor(a);
    }
    return JvmPeers.named(kind, size);
  }

  private static Runnable gemm(int rows, int columns, int depth) {
    Matrix a = gaussian(rows, depth);
    Matrix b = gaussian(depth, columns);
    Matrix c = Matrix.zeros(rows, columns);
    Gemm gemm = new Gemm();
    return () -> gemm.multiplyInto(a, b, c);
  }

  static Coder omp(int atoms, int dimension, int sparsity) {
    return Omp.builder(dictionary(atoms, dimension)).sparsity(sparsity).build();
  }

  private static Runnable batch(Coder coder, int count) {
    Matrix signals = unitRows(count, coder.dimension());
    Workspace workspace = coder.newWorkspace();
    Codes codes = coder.newCodes(count);
    return () -> coder.encodeInto(signals, workspace, codes);
  }

  private static Runnable oneByOne(Coder coder) {
    Matrix signals = unitRows(BATCH, coder.dimension());
    Workspace workspace = coder.newWorkspace();
    Code code = coder.newCode();
    int[] row = {0};
    return () -> {
      row[0] = (row[0] + 1) % BATCH;
      coder.encodeInto(signals.array(), signals.rowStart(row[0]), workspace, code);
    };
  }

  private static Runnable masked(Coder coder) {
    Matrix signals = unitRows(BATCH, coder.dimension());
    Mask mask = Mask.of(halfObserved(BATCH, coder.dimension()));
    Workspace workspace = coder.newWorkspace();
    Codes codes = coder.newCodes(BATCH);
    return () -> coder.encodeInto(signals, mask, workspace, codes);
  }

  private static Matrix halfObserved(int rows, int columns) {
    Matrix observed = gaussian(columns, rows).transpose();
    for (int i = 0; i < rows * columns; i++) {
      observed.array()[i] = observed.array()[i] > 0 ? 1 : 0;
    }
    return observed;
  }

  private static Runnable group(GroupCoder coder) {
    Matrix signals = unitRows(48, coder.dimension());
    Workspace workspace = coder.newWorkspace(48);
    Codes codes = coder.newCodes(48);
    return () -> coder.encodeInto(signals, workspace, codes);
  }

  private static Runnable predict() {
    Matrix signals = gaussian(1000, 50);
    Labels labels = Labels.of(IntStream.range(0, 1000).map(i -> i % 10).toArray());
    Classifier classifier = Svm.builder().build().fit(signals, labels);
    Classifier.Workspace workspace = classifier.newWorkspace();
    return () -> classifier.predict(signals.array(), 0, workspace);
  }

  /** A coding step and a dictionary update, on 4,800 signals. */
  private static Runnable iteration(AlternatingLearner learner) {
    Matrix signals = unitRows(10 * BATCH, 64);
    Coder coder = omp(256, 64, 8);
    Dictionary start = coder.dictionary();
    DictionaryUpdate update = learner.newUpdate(signals, start, coder.encode(signals));
    Runnable coding = batch(coder, signals.rows());
    return () -> {
      coding.run();
      update.step();
    };
  }

  private static Runnable online() {
    Matrix signals = unitRows(512, 64);
    OnlineState state = Online.builder().atoms(256).lambda(0.15).build().newState();
    return () -> state.update(signals);
  }

  private static Runnable jsdlFit() {
    Matrix signals = lowRank(5000, 128, 32);
    Jsdl learner = Jsdl.builder().atoms(64).build();
    return () -> learner.fit(signals);
  }

  private static Runnable restore(boolean denoise) {
    Image image = Image.grey(lowRank(128, 128, 8));
    if (denoise) {
      Denoiser denoiser = Denoiser.builder().iterations(2).build();
      return () -> denoiser.denoise(image, 2);
    }
    Image mask = Image.grey(halfObserved(128, 128));
    Inpainter inpainter = Inpainter.builder().iterations(2).build();
    return () -> inpainter.inpaint(image, mask);
  }

  /** Allocates, so that a dead allocation counter cannot pass for zero. */
  private static Runnable control() {
    Object[] kept = new Object[1];
    return () -> kept[0] = new double[16];
  }
}
