package io.sparrow.classify;

import io.sparrow.classify.patches.Layout;

/**
 * How a signal holds an image: row after row, with the channels of a pixel side by side, as NumPy
 * flattens an array of height × width × channels. Immutable, and equal by value.
 */
public final class ImageShape {
  final Layout layout;

  ImageShape(Layout layout) {
    this.layout = layout;
  }

  /** Grey images. */
  public static ImageShape of(int height, int width) {
    return of(height, width, 1);
  }

  /** Images of any number of channels, such as 3 for colour. */
  public static ImageShape of(int height, int width, int channels) {
    return new ImageShape(new Layout(height, width, channels, false));
  }

  /** This shape with one whole channel after another, as PyTorch and CIFAR hold images. */
  public ImageShape channelsFirst() {
    return new ImageShape(new Layout(height(), width(), channels(), channels() > 1));
  }

  /** The number of rows. */
  public int height() {
    return layout.height();
  }

  /** The number of pixels in a row. */
  public int width() {
    return layout.width();
  }

  /** The number of values in a pixel. */
  public int channels() {
    return layout.channels();
  }

  /** Whether one whole channel follows another. */
  public boolean isChannelsFirst() {
    return layout.channelsFirst();
  }

  /** The number of values in a signal. */
  public int dimension() {
    return layout.dimension();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ImageShape shape && layout.equals(shape.layout);
  }

  @Override
  public int hashCode() {
    return layout.hashCode();
  }

  @Override
  public String toString() {
    return layout.toString();
  }
}
