package io.sparrow.experiments;

import io.sparrow.classify.Classifier;
import io.sparrow.classify.Labels;
import io.sparrow.linalg.Matrix;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Signals with their labels. */
record Examples(Matrix signals, Labels labels) {
  /** A view of the first few, or of all if there are fewer. */
  Examples first(int most) {
    int count = Math.min(most, labels.count());
    return new Examples(
        signals.rowRange(0, count), labels.select(IntStream.range(0, count).toArray()));
  }

  Examples select(int[] rows) {
    double[][] chosen = Arrays.stream(rows).mapToObj(signals::row).toArray(double[][]::new);
    return new Examples(Matrix.ofRows(chosen), labels.select(rows));
  }

  Examples map(UnaryOperator<Matrix> change) {
    return new Examples(change.apply(signals), labels);
  }

  /** The percentage that the classifier gets right. */
  double accuracy(Classifier classifier) {
    return 100 * classifier.predict(signals).accuracy(labels);
  }
}
