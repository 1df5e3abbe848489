package io.sparrow.bench;

import static io.sparrow.bench.Meter.seconds;

import io.sparrow.classify.Labels;
import io.sparrow.classify.Svm;
import io.sparrow.coding.Coder;
import io.sparrow.coding.Codes;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.GroupCoder;
import io.sparrow.coding.JointCoder;
import io.sparrow.coding.Lasso;
import io.sparrow.coding.Model;
import io.sparrow.coding.Penalty;
import io.sparrow.coding.Preparation;
import io.sparrow.coding.WarmUp;
import io.sparrow.io.MatrixFiles;
import io.sparrow.io.MatrixReader;
import io.sparrow.learning.AlternatingBuilder;
import io.sparrow.learning.Jsdl;
import io.sparrow.learning.KSvd;
import io.sparrow.learning.Online;
import io.sparrow.learning.OnlineState;
import io.sparrow.learning.SimCo;
import io.sparrow.learning.Start;
import io.sparrow.learning.Summary;
import io.sparrow.linalg.Gemm;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Whole jobs, too long for JMH, on inputs that the comparison writes for both sides. Times are
 * seconds.
 */
final class Jobs {
  private static final double LAMBDA = 0.15;

  private final Path folder;

  Jobs(Path folder) {
    this.folder = folder;
  }

  double[] run(String name) throws IOException {
    return switch (name) {
      case "warm-up" -> warmUp();
      case "lasso" -> lasso();
      case "simco" -> simCoAgainstKSvd();
      case "jsdl" -> jsdl();
      case "joint" -> joint();
      case "svm" -> svm();
      case "online" -> online();
      case "scaling" -> scaling();
      default -> twoThreads(name);
    };
  }

  private Matrix input(String name) throws IOException {
    return MatrixFiles.read(folder.resolve(name + ".npy"));
  }

  /** The time, the megabytes of garbage, and 1 if it finished. */
  private static double[] warmUp() {
    long bytes = Meter.allocatedBytes();
    boolean[] finished = new boolean[1];
    double time = seconds(() -> finished[0] = WarmUp.run(Duration.ofSeconds(60)));
    return new double[] {time, (Meter.allocatedBytes() - bytes) / 1e6, finished[0] ? 1 : 0};
  }

  /** The time of all signals. Leaves their codes in the folder, for the comparison to judge. */
  private double[] lasso() throws IOException {
    Matrix signals = input("lasso-signals");
    Coder lasso = Lasso.builder(Dictionary.of(input("lasso-atoms"))).lambda(LAMBDA).build();
    Runnable work = () -> lasso.encode(signals);
    fastest(work, 100);
    MatrixFiles.write(folder.resolve("lasso-codes.npy"), lasso.encode(signals).toDense());
    return new double[] {fastest(work, 10)};
  }

  /** The mean of weight·‖residual‖² + λ·‖code‖₁. */
  private static double objective(Codes codes, double weight, double lambda) {
    double sum = 0;
    for (int signal = 0; signal < codes.count(); signal++) {
      sum += weight * Math.pow(codes.residualNorm(signal), 2);
      for (int entry = 0; entry < codes.size(signal); entry++) {
        sum += lambda * Math.abs(codes.value(signal, entry));
      }
    }
    return sum / codes.count();
  }

  /** SimCO's time to K-SVD's error, K-SVD's time, and SimCO's iterations. */
  private double[] simCoAgainstKSvd() throws IOException {
    Matrix patches = input("patches");
    Supplier<Model> kSvd = () -> learn(KSvd.builder(), patches, 30);
    double goal = objective(kSvd.get().coder().encode(patches), 1, 0);
    for (int count = 12; count <= 30; count++) {
      int iterations = count;
      Supplier<Model> simCo = () -> learn(SimCo.builder().mu(0.05), patches, iterations);
      if (objective(simCo.get().coder().encode(patches), 1, 0) <= goal) {
        double[] times = medianPair(simCo::get, kSvd::get, 3);
        return new double[] {times[0], times[1], iterations};
      }
    }
    throw new IllegalStateException("SimCO did not reach K-SVD's error");
  }

  private static Model learn(AlternatingBuilder<?> builder, Matrix signals, int iterations) {
    return builder
        .atoms(256)
        .sparsity(8)
        .start(Start.DCT)
        .iterations(iterations)
        .tolerance(0)
        .build()
        .fit(signals)
        .model();
  }

  private double[] jsdl() throws IOException {
    Jsdl learner =
        Jsdl.builder()
            .atoms(300)
            .lambda(10)
            .preparation(Preparation.none().scaled(1 / 255.0))
            .build();
    long start = System.nanoTime();
    learner.fit(() -> MatrixReader.open(folder.resolve("mnist-idx3-ubyte.gz")));
    return new double[] {(System.nanoTime() - start) / 1e9};
  }

  /** Leaves its codes in the folder, where the comparison works out their objective. */
  private double[] joint() throws IOException {
    Matrix signals = input("joint-signals");
    Matrix atoms = input("joint-atoms");
    Supplier<GroupCoder> coder =
        () ->
            JointCoder.builder(Dictionary.of(atoms))
                .penalty(Penalty.l21())
                .lambda(10)
                .tolerance(1e-6)
                .build();
    MatrixFiles.write(folder.resolve("joint-codes.npy"), coder.get().encode(signals).toDense());
    return new double[] {fastest(() -> coder.get().encode(signals), 12)};
  }

  /** The time to fit and predict, and the accuracy. */
  private double[] svm() throws IOException {
    Matrix train = input("svm-train");
    Matrix test = input("svm-test");
    Labels labels = Labels.of(MatrixFiles.readLabels(folder.resolve("svm-train-labels.npy")));
    Labels truth = Labels.of(MatrixFiles.readLabels(folder.resolve("svm-test-labels.npy")));
    Labels[] predicted = new Labels[1];
    double time =
        seconds(() -> predicted[0] = Svm.builder().c(10).build().fit(train, labels).predict(test));
    return new double[] {time, predicted[0].accuracy(truth)};
  }

  /** The time to reach the peer's objective, without the time of checking it, and the batches. */
  private double[] online() throws IOException {
    Matrix patches = input("unit-patches");
    double goal = input("online-goal").get(0, 0);
    OnlineState state = Online.builder().atoms(256).lambda(LAMBDA).build().newState();
    double time = 0;
    for (int batch = 1; batch <= 2000; batch++) {
      int from = (batch - 1) % (patches.rows() / 512) * 512;
      time += seconds(() -> state.update(patches.rowRange(from, from + 512)));
      if (batch % 10 == 0
          && objective(state.model().coder().encode(patches.rowRange(0, 10_000)), 0.5, LAMBDA)
              <= goal) {
        return new double[] {time, batch};
      }
    }
    throw new IllegalStateException("online learning did not reach the peer's objective");
  }

  /** How much SimCO's time and allocated memory grow with ten times the signals, then JSDL's. */
  private static double[] scaling() {
    Matrix many = Inputs.gaussian(500_000, 64);
    Jsdl jsdl = Jsdl.builder().atoms(32).build();
    double[] simCo = growth(many, signals -> learn(SimCo.builder(), signals, 2));
    double[] joint = growth(many, jsdl::fit);
    return new double[] {simCo[0], simCo[1], joint[0], joint[1]};
  }

  private static double[] growth(Matrix many, Function<Matrix, ?> fit) {
    Runnable usual = () -> fit.apply(many.rowRange(0, many.rows() / 10));
    fastest(usual, 3);
    long before = Meter.allocatedBytes();
    double usualTime = seconds(usual);
    long between = Meter.allocatedBytes();
    double time = seconds(() -> fit.apply(many));
    return new double[] {
      time / usualTime, (double) (Meter.allocatedBytes() - between) / (between - before)
    };
  }

  /** The time on two threads, and on one. Fails unless both give the same bits. */
  private static double[] twoThreads(String name) {
    Matrix input =
        name.equals("gemm")
            ? Inputs.gaussian(2048, 2048)
            : name.equals("summary") ? Inputs.gaussian(10_000, 784) : Inputs.gaussian(50_000, 64);
    Coder omp = Workloads.omp(256, 64, 8);
    Function<Parallelism, Object> work =
        switch (name) {
          case "gemm" -> threads -> new Gemm(threads).multiply(input, input);
          case "omp" -> threads -> omp.encode(input, threads);
          case "simco-threads" ->
              threads -> learn(SimCo.builder().parallelism(threads), input, 3).dictionary().atoms();
          case "summary" ->
              threads -> Summary.builder().parallelism(threads).add(input).build().factor();
          default -> throw new IllegalArgumentException("no job is named " + name);
        };
    Parallelism two = Parallelism.of(ForkJoinPool.commonPool(), 2);
    if (!Arrays.equals(values(work.apply(two)), values(work.apply(Parallelism.sequential())))) {
      throw new IllegalStateException(name + " depends on the number of threads");
    }
    return medianPair(() -> work.apply(two), () -> work.apply(Parallelism.sequential()), 15);
  }

  /** Times two jobs in turns, and returns the neighbouring times that have the median ratio. */
  private static double[] medianPair(Runnable first, Runnable second, int turns) {
    double[][] pairs = new double[turns][];
    Arrays.setAll(pairs, turn -> new double[] {seconds(first), seconds(second)});
    Arrays.sort(pairs, Comparator.comparingDouble(pair -> pair[0] / pair[1]));
    return pairs[turns / 2];
  }

  private static double[] values(Object result) {
    return (result instanceof Codes codes ? codes.toDense() : (Matrix) result).array();
  }

  private static double fastest(Runnable work, int runs) {
    double best = Double.MAX_VALUE;
    for (int run = 0; run < runs; run++) {
      best = Math.min(best, seconds(work));
    }
    return best;
  }
}
