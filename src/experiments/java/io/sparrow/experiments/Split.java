package io.sparrow.experiments;

import io.sparrow.classify.Trainer;
import io.sparrow.coding.Model;
import io.sparrow.linalg.Matrix;
import java.util.function.UnaryOperator;

/** Examples to learn from, and others to test on. */
record Split(Examples training, Examples test) {
  Split first(int trainingCount, int testCount) {
    return new Split(training.first(trainingCount), test.first(testCount));
  }

  Split map(UnaryOperator<Matrix> change) {
    return new Split(training.map(change), test.map(change));
  }

  /** The model's codes in place of the signals. */
  Split coded(Model model) {
    return map(signals -> model.coder().encode(signals).toDense());
  }

  /** Trains, and returns the percentage of test examples that come out right. */
  double accuracy(Trainer trainer) {
    return test.accuracy(trainer.fit(training.signals(), training.labels()));
  }
}
