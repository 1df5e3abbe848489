package io.sparrow.image;

/** Weighted sums of patches, pixel by pixel. Threads may add patches that do not overlap. */
final class Overlaps {
  private final Patches patches;
  private final Image sums;
  private final double[] weights;

  Overlaps(Patches patches) {
    this.patches = patches;
    sums = Pixels.blank(patches.image);
    weights = new double[sums.height() * sums.width()];
  }

  void add(int patch, double weight, double[] values, int at) {
    int size = patches.size;
    int channels = patches.channels;
    int width = sums.width();
    int corner = patches.top(patch) * width + patches.left(patch);
    for (int c = 0; c < channels; c++) {
      double[] pixels = sums.channel(c).array();
      double share = c == 0 ? weight : 0;
      for (int y = 0, from = at + c; y < size; y++) {
        for (int x = 0, to = corner + y * width; x < size; x++, to++, from += channels) {
          pixels[to] += weight * values[from];
          weights[to] += share;
        }
      }
    }
  }

  /** Turns the sums into weighted means, in which a first guess at the image also has a say. */
  Image average(Image guess, double guessWeight) {
    for (int c = 0; c < patches.channels; c++) {
      double[] pixels = sums.channel(c).array();
      for (int y = 0, at = 0; y < guess.height(); y++) {
        for (double value : guess.channel(c).row(y)) {
          double prior = guessWeight == 0 ? 0 : value;
          pixels[at] = prior + (pixels[at] - weights[at] * prior) / (weights[at] + guessWeight);
          at++;
        }
      }
    }
    return sums;
  }
}
