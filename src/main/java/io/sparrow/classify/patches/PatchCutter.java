package io.sparrow.classify.patches;

import java.util.Arrays;

/** Carries out a {@link Cutting}, one image after another. For one thread. */
final class PatchCutter {
  /** Far beyond the training range, and safe from overflow in a float. */
  private static final double BRIGHTEST = 1e15;

  private final Cutting cutting;
  private final Layout layout;

  /** The image, with a pixel's channels side by side. */
  private final float[] pixels;

  /** For each column of values, the sum and the sum of squares over the height of a patch. */
  private final double[] sums;

  private final double[] squares;

  PatchCutter(Cutting cutting) {
    this.cutting = cutting;
    layout = cutting.layout();
    pixels = new float[layout.dimension()];
    sums = new double[layout.width() * layout.channels()];
    squares = new double[sums.length];
  }

  void load(double[] image, int at) {
    double range = cutting.white() - cutting.black();
    for (int y = 0, next = 0; y < layout.height(); y++) {
      for (int x = 0; x < layout.width(); x++) {
        for (int channel = 0; channel < layout.channels(); channel++) {
          double value = image[at + layout.position(y, x, channel)];
          pixels[next++] = raise((value - cutting.black()) / range);
        }
      }
    }
  }

  /** Keeps the sign, for a value below black. */
  private float raise(double value) {
    double raised = value;
    for (int k = 1; k < cutting.power(); k++) {
      raised *= Math.abs(value);
    }
    // Rounding through 1 drops the faintest values, whose products would be slow subnormals.
    return (float)
        (Math.abs(raised) < BRIGHTEST ? raised + 1 - 1 : Math.copySign(BRIGHTEST, raised));
  }

  /** Writes {@code count} patches of one row of patches, from number {@code first} on. */
  void cut(int row, int first, int count, float[] patches) {
    int step = cutting.stride() * layout.channels();
    int span = cutting.size() * layout.channels();
    int top = row * cutting.stride() * sums.length;
    sumColumns(top, first * step, (first + count - 1) * step + span);
    for (int i = 0; i < count; i++) {
      normalise(top, (first + i) * step, span, patches, i * cutting.patchLength());
    }
  }

  private void sumColumns(int top, int from, int to) {
    Arrays.fill(sums, from, to, 0);
    Arrays.fill(squares, from, to, 0);
    for (int y = 0, at = top; y < cutting.size(); y++, at += sums.length) {
      for (int j = from; j < to; j++) {
        double value = pixels[at + j];
        sums[j] += value;
        squares[j] += value * value;
      }
    }
  }

  private void normalise(int top, int left, int span, float[] patches, int to) {
    double sum = 0;
    double square = 0;
    for (int j = left; j < left + span; j++) {
      sum += sums[j];
      square += squares[j];
    }
    double mean = sum / cutting.patchLength();
    double variance = Math.abs(square / cutting.patchLength() - mean * mean);
    float centre = (float) mean;
    float factor = (float) Math.min(BRIGHTEST, 1 / Math.sqrt(variance + cutting.contrastFloor()));
    for (int y = 0, at = top + left; y < cutting.size(); y++, at += sums.length, to += span) {
      for (int j = 0; j < span; j++) {
        patches[to + j] = (pixels[at + j] - centre) * factor;
      }
    }
  }

  long sizeInBytes() {
    return (long) Float.BYTES * pixels.length + 2L * Double.BYTES * sums.length;
  }
}
