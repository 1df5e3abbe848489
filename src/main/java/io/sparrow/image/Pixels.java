package io.sparrow.image;

import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/** Passes over a whole image. The statistics leave out NaN, which marks a missing pixel. */
final class Pixels {
  private Pixels() {}

  static Matrix[] planes(int width, int height, int count) {
    Matrix[] planes = new Matrix[count];
    for (int i = 0; i < count; i++) {
      planes[i] = Matrix.zeros(height, width);
    }
    return planes;
  }

  /** A black image of the same size, peak and alpha. */
  static Image blank(Image image) {
    return image.withChannels(planes(image.width(), image.height(), image.channelCount()));
  }

  /** A copy of the channels, with the same peak and alpha. */
  static Image copy(Image image) {
    Image copy = blank(image);
    for (int c = 0; c < image.channelCount(); c++) {
      image.channel(c).copyInto(copy.channel(c));
    }
    return copy;
  }

  static void requireFinite(Image image) {
    for (int c = 0; c < image.channelCount(); c++) {
      Require.finite("the pixel", image.channel(c));
    }
  }

  /** Whether an image has three channels that are all the same. */
  static boolean isGreyInColour(Image image) {
    for (int c = 1; c < image.channelCount(); c++) {
      for (int y = 0; y < image.height(); y++) {
        if (!Arrays.equals(image.channel(0).row(y), image.channel(c).row(y))) {
          return false;
        }
      }
    }
    return image.channelCount() > 1;
  }

  /** The extremes, the mean and the count of a matrix's values. */
  static DoubleSummaryStatistics range(Matrix values) {
    DoubleSummaryStatistics range = new DoubleSummaryStatistics();
    for (int y = 0; y < values.rows(); y++) {
      for (double value : values.row(y)) {
        if (!Double.isNaN(value)) {
          range.accept(value);
        }
      }
    }
    return range;
  }

  /**
   * The standard deviation within a channel, about 50 for an 8-bit photo. Settings that depend on
   * the scale of the values follow it, since the peak says little of a .npy or a 12-bit scan.
   */
  static double contrast(Image image) {
    double squares = 0;
    long count = 0;
    for (int c = 0; c < image.channelCount(); c++) {
      DoubleSummaryStatistics range = range(image.channel(c));
      double mean = range.getAverage();
      count += range.getCount();
      for (int y = 0; y < image.height(); y++) {
        for (double value : image.channel(c).row(y)) {
          squares += Double.isNaN(value) ? 0 : (value - mean) * (value - mean);
        }
      }
    }
    return Math.sqrt(squares / count);
  }
}
