package io.sparrow.kernel;

/** Where a {@link Tile} writes: C ← α·A·B + addend, the addend being C itself or zeros. */
final class Target {
  private static final double[] ZEROS = new double[32];

  double[] values;
  int stride;
  double alpha;

  // Reading one row of zeros over and over spares the tiles a branch, and C a pass to clear it.
  double[] addend;
  int addendStride;

  /** Turns a position in C into one in the addend. */
  int addendMask;

  void set(double[] values, int stride, double alpha, boolean accumulates) {
    this.values = values;
    this.stride = stride;
    this.alpha = alpha;
    addend = accumulates ? values : ZEROS;
    addendStride = accumulates ? stride : 0;
    addendMask = accumulates ? -1 : 0;
  }

  /** Finishes part of a row from its sums, as a tile would have. */
  void merge(double[] sums, int sumsAt, int at, int length) {
    if (addend == ZEROS) {
      Vectors.OPS.scale(alpha, sums, sumsAt, values, at, length);
    } else {
      Vectors.OPS.addScaled(alpha, sums, sumsAt, values, at, length);
    }
  }
}
