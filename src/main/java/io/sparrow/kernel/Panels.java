package io.sparrow.kernel;

import java.util.Arrays;

/**
 * The right operand of a product, packed for the tile: slabs of at most {@link #DEPTH} rows, each
 * cut into panels one tile wide, each panel stored row after row and padded with zeros.
 */
public final class Panels {
  /** A slab's depth. It fixes the order of the sums, so it depends on nothing. */
  static final int DEPTH = 256;

  static final int WIDTH = Tile.BEST.columns();

  /** The columns that a single row is multiplied with at once: one or two panels. */
  static final int SWEEP = 4 * Dispatch.BITS / Double.SIZE;

  static final int OFF = Integer.getInteger("off", 0);
  final double[] values;
  private int depth;
  private int paddedColumns;

  /** Makes room for an operand of up to {@code maxDepth} × {@code maxColumns}. */
  public Panels(int maxDepth, int maxColumns) {
    values =
        new double
            [Math.toIntExact(
                (long) maxDepth * Blocks.roundUp(maxColumns, SWEEP)
                    + Integer.getInteger("pad", 0))];
  }

  /**
   * Packs factor·B, of {@code depth} × {@code columns}; the array holds Bᵀ if {@code transposed}.
   */
  public void pack(
      double factor, double[] b, int at, int stride, boolean transposed, int depth, int columns) {
    this.depth = depth;
    paddedColumns = Blocks.roundUp(columns, SWEEP);
    int whole = columns - columns % WIDTH;
    for (int p = 0; p < depth; p += DEPTH) {
      int slab = Math.min(DEPTH, depth - p);
      Arrays.fill(values, start(p, whole), start(p, paddedColumns), 0);
      if (transposed) {
        for (int j = 0; j < columns; j += WIDTH) {
          Blocks.transpose(
              b,
              at + j * stride + p,
              stride,
              values,
              start(p, j),
              WIDTH,
              Math.min(WIDTH, columns - j),
              slab);
        }
      } else {
        for (int i = 0, to = start(p, 0); i < slab; i++, to += WIDTH) {
          SmallTile.BEST.spread(b, at + (p + i) * stride, whole, values, to, slab * WIDTH);
        }
        Blocks.copy(
            b,
            at + p * stride + whole,
            stride,
            values,
            start(p, whole),
            WIDTH,
            slab,
            columns - whole);
      }
      Blocks.scale(factor, values, start(p, 0), 0, 1, slab * paddedColumns);
    }
  }

  /**
   * Packs {@code count} rows as columns, each times its factor, and zeros up to {@code columns}.
   */
  public void packRowsAsColumns(
      double[] rows, double[] factors, int length, int count, int columns) {
    depth = length;
    paddedColumns = Blocks.roundUp(columns, SWEEP);
    for (int p = 0; p < length; p += DEPTH) {
      for (int j = 0; j < paddedColumns; j++) {
        int to = start(p, j - j % WIDTH) + j % WIDTH;
        for (int i = p; i < Math.min(length, p + DEPTH); i++, to += WIDTH) {
          values[to] = j < count ? factors[j] * rows[j * length + i] : 0;
        }
      }
    }
  }

  /** Where the panel with this first row and first column starts in {@link #values}. */
  int start(int row, int column) {
    return OFF + row * paddedColumns + column * Math.min(DEPTH, depth - row);
  }

  public long sizeInBytes() {
    return (long) Double.BYTES * values.length;
  }
}
