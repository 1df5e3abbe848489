package io.sparrow.image;

import io.sparrow.linalg.Matrix;
import io.sparrow.testing.Matrices;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.UnaryOperator;

/** The images that the tests work on. */
final class Pictures {
  private Pictures() {}

  static Image read(Path file) {
    try {
      return ImageFiles.read(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Image photo(String name) {
    return read(Path.of("docs/images", name + ".png"));
  }

  /** A view of the head and the camera, whose rows are not contiguous. */
  static Image camera(int side) {
    return map(photo("camera"), channel -> channel.block(100, 190, side, side));
  }

  /** A view of the cup's handle and the saucer. */
  static Image coffee(int side) {
    return map(photo("coffee"), channel -> channel.block(200, 170, side, side));
  }

  static Image map(Image image, UnaryOperator<Matrix> change) {
    Matrix[] channels = new Matrix[image.channelCount()];
    Arrays.setAll(channels, c -> change.apply(image.channel(c)));
    return image.withChannels(channels);
  }

  static Image flat(double value, int height, int width) {
    Matrix values = Matrix.zeros(height, width);
    Arrays.fill(values.array(), value);
    return Image.grey(values);
  }

  static Image gaussian(Random random, int height, int width, int channels) {
    Matrix[] planes = new Matrix[channels];
    Arrays.setAll(planes, c -> Matrices.gaussian(random, height, width));
    return Image.of(255, planes);
  }

  static Image scaled(double factor, int peak, Image image) {
    Matrix[] planes = new Matrix[image.channelCount()];
    Arrays.setAll(planes, c -> Matrices.scaled(factor, image.channel(c)));
    return Image.of(peak, planes);
  }

  static void assertSamePixels(Image expected, Image actual, double tolerance) {
    for (int c = 0; c < Math.max(expected.channelCount(), actual.channelCount()); c++) {
      Matrices.assertClose(expected.channel(c), actual.channel(c), tolerance);
    }
  }
}
