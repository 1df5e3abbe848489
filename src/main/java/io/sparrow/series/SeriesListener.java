package io.sparrow.series;

/** Receives a series' code as it becomes final, on the thread that supplies the samples. */
@FunctionalInterface
public interface SeriesListener {
  /**
   * An atom occurs, times a value, from this sample on. Events come in the order of their times,
   * which count from 0, and then of their atoms.
   */
  void onEvent(long time, int atom, double value);

  /**
   * What the events leave of one sample, for each channel, in the units of the series; NaN where a
   * value is missing. It follows every event that touches the sample. The array is reused.
   */
  default void onResidual(long time, double[] residual) {}
}
