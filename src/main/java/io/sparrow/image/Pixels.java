package io.sparrow.image;

import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.internal.Require;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.UnaryOperator;

/** Passes over a whole image. */
final class Pixels {
  private Pixels() {}

  /** An image with the same peak and alpha, and each channel replaced. */
  static Image map(Image image, UnaryOperator<Matrix> change) {
    Matrix[] channels = new Matrix[image.channelCount()];
    Arrays.setAll(channels, c -> change.apply(image.channel(c)));
    return image.withChannels(channels);
  }

  static Image blank(Image image) {
    return map(image, channel -> Matrix.zeros(image.height(), image.width()));
  }

  static void requireFinite(Image image) {
    for (int c = 0; c < image.channelCount(); c++) {
      Require.finite("the pixel", image.channel(c));
    }
  }

  /** The least and the greatest value of a matrix. */
  static DoubleSummaryStatistics range(Matrix values) {
    DoubleSummaryStatistics range = new DoubleSummaryStatistics();
    for (int y = 0; y < values.rows(); y++) {
      for (double value : values.row(y)) {
        range.accept(value);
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
    for (int c = 0; c < image.channelCount(); c++) {
      double mean = range(image.channel(c)).getAverage();
      for (int y = 0; y < image.height(); y++) {
        for (double value : image.channel(c).row(y)) {
          squares += (value - mean) * (value - mean);
        }
      }
    }
    return Math.sqrt(squares / image.channelCount() / image.height() / image.width());
  }
}
