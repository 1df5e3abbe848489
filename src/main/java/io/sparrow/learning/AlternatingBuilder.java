package io.sparrow.learning;

import io.sparrow.linalg.check.Require;

/**
 * The settings of an {@link AlternatingLearner}, which runs 50 iterations by default. A builder is
 * for one thread, and allocates next to nothing.
 *
 * @param <B> the builder's own type, so that calls chain
 */
public abstract class AlternatingBuilder<B extends AlternatingBuilder<B>> extends SparseBuilder<B> {
  /** 0 until it is set. */
  int batchSize;

  double forgetting = 8;

  AlternatingBuilder() {
    super(50);
  }

  AlternatingBuilder(AlternatingLearner learner) {
    super(learner.settings, learner.sparse);
    batchSize = learner.batchSize;
    forgetting = learner.forgetting;
  }

  /**
   * Learns from a mini-batch of so many signals at a time; an iteration is then a pass over all,
   * for which the rows of a matrix are shuffled. By default a matrix is learned from whole, and a
   * stream in batches of 1,024.
   */
  public B batchSize(int signals) {
    batchSize = Require.atLeast("batchSize", signals, 1);
    return self();
  }

  /**
   * How fast earlier mini-batches lose their hold on the atoms: the t-th signal has a weight of t
   * to this power. With 0 all count alike. The default is 8.
   */
  public B forgetting(double power) {
    forgetting = Require.nonNegative("forgetting", power);
    return self();
  }

  @Override
  public abstract AlternatingLearner build();
}
