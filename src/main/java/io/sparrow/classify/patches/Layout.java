package io.sparrow.classify.patches;

import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.check.Require;
import java.io.IOException;

/** Where each value of an image lies in its signal. */
public record Layout(int height, int width, int channels, boolean channelsFirst) {
  public Layout {
    Require.atLeast("height", height, 1);
    Require.atLeast("width", width, 1);
    Require.atLeast("channels", channels, 1);
    Require.arrayLength(Require.arrayLength(height, width), channels);
  }

  public int dimension() {
    return height * width * channels;
  }

  int position(int y, int x, int channel) {
    return channelsFirst
        ? (channel * height + y) * width + x
        : (y * width + x) * channels + channel;
  }

  public void checkLength(int length) {
    if (length != dimension()) {
      throw Require.failure(
          "the length of a signal", length, dimension() + ", for images of " + this);
    }
  }

  public void save(Archive archive) {
    archive.put("height", height);
    archive.put("width", width);
    archive.put("channels", channels);
    archive.put("channels_first", channelsFirst ? 1 : 0);
  }

  public static Layout load(Archive archive) throws IOException {
    return new Layout(
        archive.integer("height"),
        archive.integer("width"),
        archive.integer("channels"),
        archive.integer("channels_first") != 0);
  }

  @Override
  public String toString() {
    String plane = height + " x " + width;
    return channels == 1
        ? plane
        : channelsFirst ? channels + " x " + plane : plane + " x " + channels;
  }
}
