package io.sparrow.classify;

import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.testing.Matrices;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Seeded labelled signals, in which row i has class i modulo the number of classes. */
public record Samples(Matrix signals, Labels labels) {
  static final Parallelism THREADS = Parallelism.of(ForkJoinPool.commonPool(), 3);

  /** Gaussian clouds around centres that depend on the shape alone. */
  public static Samples clouds(long seed, int count, int dimension, int classes, double spread) {
    Matrix centres = Matrices.gaussian(new Random(dimension), classes, dimension);
    Matrix signals = Matrices.gaussian(new Random(seed), count, dimension);
    int[] labels = new int[count];
    for (int row = 0; row < count; row++) {
      labels[row] = row % classes;
      for (int j = 0; j < dimension; j++) {
        signals.set(row, j, centres.get(labels[row], j) + spread * signals.get(row, j));
      }
    }
    return new Samples(signals, Labels.of(labels));
  }

  /** Each class spans a plane of its own, with a little noise. */
  static Samples planes(long seed, int count, int dimension, int classes) {
    Matrix bases = Matrices.unitRows(new Random(dimension), 2 * classes, dimension);
    Random random = new Random(seed);
    Matrix codes = Matrix.zeros(count, 2 * classes);
    int[] labels = new int[count];
    for (int row = 0; row < count; row++) {
      labels[row] = row % classes;
      codes.set(row, 2 * labels[row], 1 + random.nextDouble());
      codes.set(row, 2 * labels[row] + 1, random.nextGaussian());
    }
    Matrix noise = Matrices.gaussian(random, count, dimension);
    return new Samples(
        Matrices.sum(1, Matrices.product(codes, bases), 0.02, noise), Labels.of(labels));
  }

  /** Noisy images of stripes that lie flat, upright or aslant, each with a phase of its own. */
  public static Samples stripes(long seed, int count, ImageShape shape) {
    Random random = new Random(seed);
    Matrix images = Matrix.zeros(count, shape.dimension());
    int pixels = shape.height() * shape.width();
    for (int row = 0; row < count; row++) {
      double phase = random.nextDouble(2 * Math.PI);
      for (int j = 0; j < shape.dimension(); j++) {
        int pixel = shape.isChannelsFirst() ? j % pixels : j / shape.channels();
        int[] along = {pixel / shape.width(), pixel % shape.width(), 0};
        along[2] = along[0] + along[1];
        images.set(row, j, Math.sin(phase + 1.3 * along[row % 3]) + 0.2 * random.nextGaussian());
      }
    }
    return new Samples(images, Labels.of(IntStream.range(0, count).map(i -> i % 3).toArray()));
  }

  Samples where(IntPredicate test) {
    int[] rows = IntStream.range(0, signals.rows()).filter(test).toArray();
    return new Samples(signals.selectRows(rows), labels.select(rows));
  }

  Classifier fit(Trainer trainer) {
    return trainer.fit(signals, labels);
  }

  double accuracy(Classifier classifier) {
    return classifier.predict(signals).accuracy(labels);
  }

  /** A matrix from a classifier's file. */
  static Matrix saved(Classifier classifier, String entry) {
    try {
      return Archive.read(new ByteArrayInputStream(bytes(classifier))).matrix(entry);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static byte[] bytes(Classifier classifier) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      classifier.save(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }
}
