package io.sparrow.image.nonlocal;

import static io.sparrow.kernel.rows.FloatVectors.ops;

import java.util.Arrays;

/** Sums a plane over squares, for a row of pixels at a time. For one thread. */
final class BoxSums {
  private final Layout layout;
  private final float[] columns;

  BoxSums(Layout layout) {
    this.layout = layout;
    columns = new float[layout.width()];
  }

  /** For each pixel of row y, the sum over the square whose last pixel it is. */
  void endingAt(int y, int size, float[] plane, float[] sums, int at) {
    int width = layout.width();
    Arrays.fill(columns, 0);
    for (int row = Math.max(0, y - size + 1); row <= y; row++) {
      ops().addScaled(1, plane, layout.rowStart(0, row), columns, 0, width);
    }
    Arrays.fill(sums, at, at + width, 0);
    for (int shift = 0; shift < size; shift++) {
      ops().addScaled(1, columns, 0, sums, at + shift, width - shift);
    }
  }
}
