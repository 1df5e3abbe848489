package io.sparrow.learning;

/** Follows a fit, on the thread that started it. A call allocates nothing. */
@FunctionalInterface
public interface ProgressListener {
  /** Called after each iteration, counted from 1. */
  void onIteration(int iteration, double objective);
}
