package io.sparrow.classify;

import static io.sparrow.classify.Classifier.BLOCK;

import io.sparrow.coding.Model;
import io.sparrow.coding.Preparation;
import io.sparrow.kernel.Blocks;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.internal.Chunks;
import io.sparrow.linalg.internal.Require;

/** What a trained {@link Pipeline} does to a signal ahead of its classifier. */
final class Stages {
  final int dimension;
  final Preparation preparation;

  /** Null if signals are not coded. */
  final Model model;

  final boolean unitNormCodes;

  Stages(int dimension, Preparation preparation, Model model, boolean unitNormCodes) {
    if (model != null) {
      Require.equal("the length of a signal", dimension, model.coder().dimension());
    }
    preparation.apply(Matrix.zeros(0, dimension)); // Refuses one for signals of another length.
    this.dimension = dimension;
    this.preparation = preparation;
    this.model = model;
    this.unitNormCodes = unitNormCodes;
  }

  /** The number of values that the classifier sees. */
  int codeLength() {
    return model == null ? dimension : model.dictionary().atomCount();
  }

  Features newFeatures() {
    Preparation finish = unitNormCodes ? Preparation.none().unitNorm() : Preparation.none();
    return new Features(dimension, preparation, model == null ? null : model.coder(), finish);
  }

  Matrix apply(Matrix signals, Parallelism parallelism) {
    Matrix codes = Matrix.zeros(signals.rows(), codeLength());
    Features[] scratch = new Features[parallelism.threads()];
    Chunks.run(
        parallelism,
        Blocks.count(signals.rows(), BLOCK),
        (worker, chunk) -> {
          if (scratch[worker] == null) {
            scratch[worker] = newFeatures();
          }
          int first = chunk * BLOCK;
          int count = Math.min(BLOCK, signals.rows() - first);
          scratch[worker].compute(
              signals.array(), signals.rowStart(first), signals.stride(), count);
          scratch[worker].values.rowRange(0, count).copyInto(codes.rowRange(first, first + count));
        });
    return codes;
  }
}
