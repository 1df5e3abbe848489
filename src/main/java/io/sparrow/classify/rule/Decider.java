package io.sparrow.classify.rule;

/** Applies a rule, and holds the scratch for that. For one thread. */
public interface Decider {
  /** Writes the class numbers of up to {@link Rows#BLOCK} checked signals. Allocates nothing. */
  void classify(double[] signals, int offset, int stride, int count, int[] answers);

  long sizeInBytes();
}
