package io.sparrow.classify.patches;

import io.sparrow.linalg.check.Require;

/**
 * How an image becomes patches of like contrast. Its values are mapped from black…white to 0…1 and
 * raised to a power. Each patch then loses its mean and is divided by √(variance + contrastFloor).
 */
public record Cutting(
    Layout layout,
    int size,
    int stride,
    double black,
    double white,
    int power,
    double contrastFloor) {
  public static final int MAX_POWER = 16;

  /** Whitening takes the cube of this, and a patch is meant to be small. */
  private static final int MAX_PATCH_LENGTH = 4096;

  public Cutting {
    int side = Math.min(layout.height(), layout.width());
    Require.atLeast("the shorter side of an image", side, 2);
    Require.between("patchSize", size, 2, side);
    if ((long) size * size * layout.channels() > MAX_PATCH_LENGTH) {
      throw Require.failure(
          "patchSize", size, "at most " + MAX_PATCH_LENGTH + " values in a patch");
    }
    Require.atLeast("patchStride", stride, 1);
    Require.positive("white − black", white - black);
    Require.between("power", power, 1, MAX_POWER);
    Require.positive("contrastFloor", contrastFloor);
  }

  Cutting withRange(double darkest, double brightest) {
    return new Cutting(layout, size, stride, darkest, brightest, power, contrastFloor);
  }

  /** The values in a patch, which lie row by row with a pixel's channels side by side. */
  public int patchLength() {
    return size * size * layout.channels();
  }

  /** The rows of patches. */
  int down() {
    return (layout.height() - size) / stride + 1;
  }

  /** The patches in a row. */
  int across() {
    return (layout.width() - size) / stride + 1;
  }
}
