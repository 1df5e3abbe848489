package io.sparrow.classify;

import static io.sparrow.classify.rule.Rows.BLOCK;

import io.sparrow.classify.pipeline.PipelineRule;
import io.sparrow.classify.rule.BlockCoder;
import io.sparrow.classify.rule.Interruption;
import io.sparrow.classify.rule.Rule;
import io.sparrow.coding.Model;
import io.sparrow.coding.Preparation;
import io.sparrow.kernel.rows.Blocks;
import io.sparrow.learning.Fit;
import io.sparrow.learning.Learner;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.check.Require;
import io.sparrow.linalg.parallel.Chunks;
import io.sparrow.linalg.parallel.PerWorker;
import java.util.Objects;
import java.util.function.Function;

/**
 * Prepares the signals, learns a dictionary, codes them, and trains a classifier on the codes.
 * Every step but the last is optional. The result takes raw signals and saves as one file.
 *
 * <p>Immutable and shared between threads. A fit allocates the prepared signals and their dense
 * codes. The learner runs on the threads of its own settings, and the rest on those of the fit.
 */
public final class Pipeline extends Trainer {
  private final Preparation fixed;

  /** Null if the preparation is the fixed one. */
  private final Function<Matrix, Preparation> derive;

  final Learner learner;
  final Model model;
  final boolean unitNormCodes;
  final Trainer classifier;

  private Pipeline(Builder builder) {
    fixed = builder.fixed;
    derive = builder.derive;
    learner = builder.learner;
    model = builder.model;
    unitNormCodes = builder.unitNormCodes;
    classifier = builder.classifier;
  }

  /** Starts the settings: no preparation, no dictionary, and an {@link Svm} with its defaults. */
  public static Builder builder() {
    return new Builder();
  }

  /** Starts from these settings. */
  public Builder toBuilder() {
    Builder builder = builder().preparation(fixed).classifier(classifier);
    builder.derive = derive;
    builder.learner = learner;
    builder.model = model;
    return builder.unitNormCodes(unitNormCodes);
  }

  @Override
  Rule train(Matrix signals, Labels labels, Parallelism parallelism) {
    Preparation preparation = preparationFor(signals);
    Fit fit = learner == null ? null : learner.fit(prepare(preparation, signals));
    Model coding = fit == null ? model : fit.model();
    Matrix codes = codes(signals, preparation, coding, parallelism);
    Rule last = classifier.train(codes, checked(codes, labels), parallelism);
    return new PipelineRule(
        signals.columns(),
        preparation,
        coding,
        unitNormCodes,
        last,
        fit == null ? null : fit.report());
  }

  Preparation preparationFor(Matrix signals) {
    return derive == null ? fixed : derive.apply(signals);
  }

  /** What the last step sees of each signal. The model is null if they are not coded. */
  Matrix codes(Matrix signals, Preparation preparation, Model coding, Parallelism parallelism) {
    int dimension = signals.columns();
    Matrix codes = Matrix.zeros(signals.rows(), BlockCoder.length(dimension, preparation, coding));
    PerWorker<BlockCoder> blocks =
        new PerWorker<>(
            parallelism, () -> new BlockCoder(dimension, preparation, coding, unitNormCodes));
    Interruption interruption = new Interruption();
    Chunks.run(
        parallelism,
        Blocks.count(signals.rows(), BLOCK),
        (worker, chunk) -> {
          interruption.check();
          BlockCoder block = blocks.get(worker);
          int first = chunk * BLOCK;
          int count = Math.min(BLOCK, signals.rows() - first);
          block.compute(signals.array(), signals.rowStart(first), signals.stride(), count);
          block.values.rowRange(0, count).copyInto(codes.rowRange(first, first + count));
        });
    return codes;
  }

  static Matrix prepare(Preparation preparation, Matrix signals) {
    return preparation.isNone() ? signals : preparation.apply(signals);
  }

  /** The settings of a {@link Pipeline}. For one thread. */
  public static final class Builder {
    private Preparation fixed = Preparation.none();
    private Function<Matrix, Preparation> derive;
    private Learner learner;
    private Model model;
    private boolean unitNormCodes;
    private Trainer classifier = Svm.builder().build();

    private Builder() {}

    /** What is done to each signal first, ahead of any preparation that the learner has. */
    public Builder preparation(Preparation preparation) {
      fixed = Objects.requireNonNull(preparation, "preparation");
      derive = null;
      return this;
    }

    /**
     * Derives the preparation from the training signals, as standardising does. Cross-validation
     * then derives one for each fold, without the signals that are held out.
     */
    public Builder preparationFrom(Function<Matrix, Preparation> derive) {
      this.derive = Objects.requireNonNull(derive, "derive");
      return this;
    }

    /** Learns the dictionary with this. Without a dictionary, the signals serve as the codes. */
    public Builder learner(Learner learner) {
      this.learner = Objects.requireNonNull(learner, "learner");
      model = null;
      return this;
    }

    /** Codes with a model that is learned already, in place of a learner. */
    public Builder model(Model model) {
      this.model = Objects.requireNonNull(model, "model");
      learner = null;
      return this;
    }

    /** Whether each code is scaled to unit norm. The default is false. */
    public Builder unitNormCodes(boolean unitNorm) {
      unitNormCodes = unitNorm;
      return this;
    }

    /** The last step, which is any trainer but a pipeline. */
    public Builder classifier(Trainer trainer) {
      if (Objects.requireNonNull(trainer, "trainer") instanceof Pipeline) {
        throw Require.failure("classifier", "a pipeline", "its last step");
      }
      classifier = trainer;
      return this;
    }

    /** Makes the trainer. */
    public Pipeline build() {
      return new Pipeline(this);
    }
  }
}
