package io.sparrow.experiments;

import io.sparrow.classify.Pipeline;
import io.sparrow.learning.Jsdl;
import io.sparrow.linalg.Matrix;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A way to classify: features learned without labels, then a trainer, and their open settings. */
record Method(
    String name,
    Features features,
    List<Axis> axes,
    Function<Map<String, Double>, Pipeline> trainer) {
  /** The setting for the number of features: JSDL's atoms, or principal directions. */
  static final String SIZE = "Features";

  static final String LAMBDA = "λ";

  /** A setting and its values. A search starts from the first. */
  record Axis(String name, double... values) {}

  enum Features {
    RAW,
    /** Leading principal directions, or the raw signals if all directions are asked for. */
    PRINCIPAL,
    JSDL;

    /** Tells one set of features from another. */
    List<Object> key(Map<String, Double> settings) {
      return switch (this) {
        case RAW -> List.of(this);
        case PRINCIPAL -> List.of(this, settings.get(SIZE));
        case JSDL -> List.of(this, settings.get(SIZE), settings.get(LAMBDA));
      };
    }

    UnaryOperator<Matrix> learn(Matrix signals, Map<String, Double> settings) {
      int size = this == RAW ? signals.columns() : settings.get(SIZE).intValue();
      if (this == JSDL) {
        Jsdl learner = Jsdl.builder().atoms(size).lambda(settings.get(LAMBDA)).build();
        var coder = learner.fit(signals).model().coder();
        return others -> coder.encode(others).toDense();
      }
      return size == signals.columns() ? others -> others : Pca.of(signals, size)::project;
    }
  }

  /** Learns from the training examples, and returns the percentage right on the test examples. */
  double accuracy(Split split, Map<String, Double> settings) {
    return split
        .map(features.learn(split.training().signals(), settings))
        .accuracy(trainer.apply(settings));
  }
}
