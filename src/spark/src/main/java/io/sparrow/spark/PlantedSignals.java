package io.sparrow.spark;

import java.io.Serializable;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** Signals near a subspace. Any machine can make any partition, and gets the same values. */
record PlantedSignals(int partitions, int rowsEach, int dimension, int rank)
    implements Serializable {
  private static final double NOISE = 0.1;

  Stream<double[]> partition(int number) {
    double[] basis = new Random(0).doubles((long) rank * dimension, -1, 1).toArray();
    Random random = new Random(1 + number);
    return Stream.generate(() -> signal(basis, random)).limit(rowsEach);
  }

  private double[] signal(double[] basis, Random random) {
    double[] signal = random.doubles(dimension, -NOISE, NOISE).toArray();
    for (int direction = 0; direction < rank; direction++) {
      double weight = random.nextGaussian();
      for (int i = 0; i < dimension; i++) {
        signal[i] += weight * basis[direction * dimension + i];
      }
    }
    return signal;
  }

  /** The given partitions, made where they are needed. */
  JavaRDD<double[]> on(JavaSparkContext cluster, int from, int to) {
    List<Integer> numbers = IntStream.range(from, to).boxed().toList();
    return cluster.parallelize(numbers, to - from).flatMap(number -> partition(number).iterator());
  }

  /** The same, on this machine. */
  Stream<double[]> here(int from, int to) {
    return IntStream.range(from, to).boxed().flatMap(this::partition);
  }
}
