// Also derived in single precision.
package io.sparrow.kernel.rows;

/** Pads rows to whole cache lines, so that a kernel never reaches its scalar tail. */
public final class Padding {
  /** The values in a cache line, which is also the widest vector. */
  public static final int LINE = 64 / Double.BYTES;

  private Padding() {}

  /** The length for a kernel that takes one vector a step. */
  public static int padded(int length) {
    return padded(length, 1);
  }

  /** The length for a kernel that takes this many vectors a step. */
  public static int padded(int length, int vectors) {
    return Blocks.roundUp(length, vectors * LINE);
  }

  /** A stride for padded rows: an odd number of lines, which spreads them over the cache. */
  public static int stride(int length) {
    return padded(length, 2) + LINE;
  }
}
