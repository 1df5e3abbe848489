package io.sparrow.image.plot;

import io.sparrow.linalg.Matrix;

/** A rectangle of a canvas, with samples running across it and a range of values up it. */
public final class Panel {
  private static final int MARGIN = 4;

  private final Canvas canvas;
  private final int left;
  private final int top;
  private final int width;
  private final int height;
  private final int samples;
  private double lowest = Double.POSITIVE_INFINITY;
  private double highest = Double.NEGATIVE_INFINITY;

  public Panel(Canvas canvas, int left, int top, int width, int height, int samples) {
    this.canvas = canvas;
    this.left = left + MARGIN;
    this.top = top + MARGIN;
    this.width = width - 2 * MARGIN;
    this.height = height - 2 * MARGIN;
    this.samples = samples;
  }

  /** Widens the range to a value, if it is finite. */
  public Panel spanning(double value) {
    if (Double.isFinite(value)) {
      lowest = Math.min(lowest, value);
      highest = Math.max(highest, value);
    }
    return this;
  }

  public Panel spanning(Matrix values) {
    for (int row = 0; row < values.rows(); row++) {
      for (int column = 0; column < values.columns(); column++) {
        spanning(values.get(row, column));
      }
    }
    return this;
  }

  /** Draws one column of values within the range. NaN leaves a gap. */
  public Panel curve(Matrix values, int column, int colour) {
    for (int sample = 0; sample < samples; sample++) {
      boolean joined = sample > 0 && Double.isFinite(values.get(sample - 1, column));
      int previous = joined ? sample - 1 : sample;
      double from = values.get(previous, column), to = values.get(sample, column);
      if (Double.isFinite(to)) {
        canvas.line(x(previous), y(from), x(sample), y(to), colour);
      }
    }
    return this;
  }

  public void stem(int sample, double value, int colour) {
    canvas.line(x(sample), y(0), x(sample), y(value), colour);
    canvas.line(x(sample) - 2, y(value), x(sample) + 2, y(value), colour);
  }

  private double x(int sample) {
    return left + (double) width * sample / Math.max(1, samples - 1);
  }

  private double y(double value) {
    double range = highest / 2 - lowest / 2;
    return top + height * (range > 0 ? (highest / 2 - value / 2) / range : 0.5);
  }
}
