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

  final double[] values;
  private int depth;
  private int paddedColumns;

  /** Makes room for an operand of up to {@code maxDepth} × {@code maxColumns}. */
  public Panels(int maxDepth, int maxColumns) {
    values = new double[Math.toIntExact((long) maxDepth * Blocks.roundUp(maxColumns, WIDTH))];
  }

  /**
   * Packs factor·B, of {@code depth} × {@code columns}; the array holds Bᵀ if {@code transposed}.
   */
  public void pack(
      double factor, double[] b, int at, int stride, boolean transposed, int depth, int columns) {
    this.depth = depth;
    paddedColumns = Blocks.roundUp(columns, WIDTH);
    for (int p = 0; p < depth; p += DEPTH) {
      int slab = Math.min(DEPTH, depth - p);
      for (int j = 0; j < columns; j += WIDTH) {
        int width = Math.min(WIDTH, columns - j);
        int to = start(p, j);
        if (width < WIDTH) {
          Arrays.fill(values, to, to + slab * WIDTH, 0);
        }
        if (transposed) {
          Blocks.transpose(b, at + j * stride + p, stride, values, to, WIDTH, width, slab);
        } else {
          Blocks.copy(b, at + p * stride + j, stride, values, to, WIDTH, slab, width);
        }
        if (factor != 1) {
          Vectors.OPS.scale(factor, values, to, values, to, slab * WIDTH);
        }
      }
    }
  }

  /**
   * Packs {@code count} rows as columns, each times its factor, and zeros up to {@code columns}.
   */
  public void packRowsAsColumns(
      double[] rows, double[] factors, int length, int count, int columns) {
    depth = length;
    paddedColumns = Blocks.roundUp(columns, WIDTH);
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
    return row * paddedColumns + column * Math.min(DEPTH, depth - row);
  }

  public long sizeInBytes() {
    return (long) Double.BYTES * values.length;
  }
}
