package io.sparrow.kernel.lanes;

import static io.sparrow.kernel.dispatch.Dispatch.fma;

import io.sparrow.kernel.dispatch.Dispatch;
import io.sparrow.kernel.dispatch.KernelFamily;
import io.sparrow.kernel.dispatch.OutOfLine;

/**
 * Linear algebra on a block of short vectors, one in each lane. A row of the block holds the same
 * value of every lane, so a vector of length d takes d rows. A kernel may also compute the lanes
 * beyond those that it is asked for.
 */
@SuppressWarnings("serial")
public sealed class LaneRows extends OutOfLine permits SimdLaneRows {
  public static final KernelFamily<LaneRows> FAMILY =
      new KernelFamily<>(
          new LaneRows(),
          Dispatch.FUSED && Dispatch.SELECTS,
          () -> new SimdLaneRows(),
          LaneRows::drill);

  /** The lanes in a row. */
  public static final int WIDTH = 64;

  /** {@link #strongest} takes its atoms in groups of this many. */
  public static final int GROUP = 4;

  /** The most atoms that {@link #strongest} tells apart. */
  public static final int MAX_ATOMS = 32;

  /** Up to this many lanes, whole vectors take longer than plain loops. */
  static final int FEW = 3;

  /** The low bits of a key, which count down as the atom's position goes up. */
  static final long TAG = MAX_ATOMS - 1;

  LaneRows() {}

  /** y ← y + W·x, where all lanes share W, of {@code height} × {@code length}. */
  public void addProduct(
      double[] weights, int height, int length, double[] block, int x, int y, int lanes) {
    for (int lane = 0; lane < lanes; lane++) {
      for (int i = 0; i < height; i++) {
        double sum = block[y + i * WIDTH + lane];
        for (int j = 0; j < length; j++) {
          sum = fma(weights[i * length + j], block[x + j * WIDTH + lane], sum);
        }
        block[y + i * WIDTH + lane] = sum;
      }
    }
  }

  /** y ← y − factor·x, where each lane has its own factor. */
  public void subtractScaled(double[] block, int factor, int x, int y, int length, int lanes) {
    for (int i = 0; i < length * WIDTH; i += WIDTH) {
      for (int lane = 0; lane < lanes; lane++) {
        block[y + i + lane] = fma(-block[factor + lane], block[x + i + lane], block[y + i + lane]);
      }
    }
  }

  /**
   * Modified Gram–Schmidt: takes from y its part along each of {@code count} directions, writes
   * those multiples to the rows from {@code weights} on, and writes the norm of the rest to the row
   * after y. The directions follow one another, each with its norm after it, and may be zero.
   */
  public void orthogonalise(
      double[] block, int y, int length, int directions, int count, int weights, int lanes) {
    int span = length * WIDTH;
    for (int lane = 0; lane < lanes; lane++) {
      int to = y + lane;
      for (int k = 0, x = directions + lane; k < count; k++, x += span + WIDTH) {
        double norm = block[x + span];
        double weight = dot(block, x, to, span) / fma(norm, norm, Double.MIN_NORMAL);
        block[weights + k * WIDTH + lane] = weight;
        for (int i = 0; i < span; i += WIDTH) {
          block[to + i] = fma(-weight, block[x + i], block[to + i]);
        }
      }
      block[to + span] = Math.sqrt(dot(block, to, to, span));
    }
  }

  private static double dot(double[] block, int x, int y, int span) {
    double sum = 0;
    for (int i = 0; i < span; i += WIDTH) {
      sum = fma(block[x + i], block[y + i], sum);
    }
    return sum;
  }

  /**
   * Finds the atom whose product with x is largest in magnitude, and the lowest among those equal
   * up to rounding. Writes a key: that magnitude, with the atom's {@link #position} in its last
   * bits. The atoms come a {@link #GROUP} at a time, each group with its values interleaved.
   */
  public void strongest(
      double[] atoms, int count, int length, double[] block, int x, int keys, int lanes) {
    for (int lane = 0; lane < lanes; lane++) {
      long best = 0;
      for (int atom = 0; atom < count; atom += GROUP) {
        double sum0 = 0, sum1 = 0, sum2 = 0, sum3 = 0;
        for (int i = 0, at = atom * length; i < length; i++, at += GROUP) {
          double value = block[x + i * WIDTH + lane];
          sum0 = fma(atoms[at], value, sum0);
          sum1 = fma(atoms[at + 1], value, sum1);
          sum2 = fma(atoms[at + 2], value, sum2);
          sum3 = fma(atoms[at + 3], value, sum3);
        }
        best = larger(best, larger(key(sum0, atom), key(sum1, atom + 1)));
        best = larger(best, larger(key(sum2, atom + 2), key(sum3, atom + 3)));
      }
      block[keys + lane] = Double.longBitsToDouble(best);
    }
  }

  private static long key(double product, int atom) {
    return Double.doubleToRawLongBits(product) & Long.MAX_VALUE & ~TAG | TAG - atom;
  }

  /** Without the branch of {@link Math#max(long, long)}, which would mispredict. */
  private static long larger(long a, long b) {
    return a - (a - b & a - b >> 63);
  }

  /** The atom that a key names. */
  public static int position(double key) {
    return (int) (~Double.doubleToRawLongBits(key) & TAG);
  }

  /** Fills each lane's vector with the run of the source from {@code offset} + its start on. */
  public static void gather(
      double[] source, int offset, int[] starts, int length, double[] block, int to, int lanes) {
    int i = 0;
    for (; i < length - 3; i += 4, to += 4 * WIDTH) {
      for (int lane = 0; lane < lanes; lane++) {
        int from = offset + i + starts[lane];
        block[to + lane] = source[from];
        block[to + lane + WIDTH] = source[from + 1];
        block[to + lane + 2 * WIDTH] = source[from + 2];
        block[to + lane + 3 * WIDTH] = source[from + 3];
      }
    }
    for (; i < length; i++, to += WIDTH) {
      for (int lane = 0; lane < lanes; lane++) {
        block[to + lane] = source[offset + i + starts[lane]];
      }
    }
  }

  /** The faster form for this many lanes. */
  public static LaneRows ops(int lanes) {
    return lanes <= FEW ? FAMILY.plain() : FAMILY.current();
  }

  private double drill(double[] data, int size) {
    int lanes = size == 0 ? 0 : WIDTH / 2;
    int length = 1 + size % 5;
    addProduct(data, 1 + size % 3, length, data, 2 * WIDTH, 8 * WIDTH, lanes);
    subtractScaled(data, 0, 2 * WIDTH, 8 * WIDTH, size % 3, lanes);
    orthogonalise(data, 16 * WIDTH, length, 0, size % 3, 24 * WIDTH, lanes);
    strongest(data, GROUP * (1 + size % 2), length, data, 8 * WIDTH, 28 * WIDTH, lanes);
    return 0;
  }
}
