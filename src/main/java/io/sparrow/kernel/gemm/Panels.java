package io.sparrow.kernel.gemm;

import io.sparrow.kernel.dispatch.Lanes;
import io.sparrow.kernel.rows.Blocks;
import java.util.Arrays;

/**
 * The right operand of a product, packed for the tile: slabs of at most {@link #DEPTH} rows, each
 * cut into panels one tile wide, each panel stored row after row and padded with zeros.
 */
public final class Panels {
  /** A slab's depth. It fixes the order of the sums, so it depends on nothing. */
  static final int DEPTH = 256;

  static final int WIDTH = Tile.COLUMNS;

  /** The columns that a single row is multiplied with at once: one or two panels. */
  static final int SWEEP = 4 * Lanes.COUNT;

  private static final int BAND = 16;

  final double[] values;
  private int origin;
  private int depth;
  private int paddedColumns;

  /** Makes room for an operand of up to {@code maxDepth} × {@code maxColumns}. */
  public Panels(int maxDepth, int maxColumns) {
    this(new double[Math.multiplyExact(maxDepth, Blocks.roundUp(maxColumns, SWEEP))]);
  }

  Panels(double[] values) {
    this.values = values;
  }

  /** Makes the next operand start here in {@link #values}. */
  void moveTo(int origin) {
    this.origin = origin;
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
        // A few rows at a time, which the prefetcher can follow along B.
        for (int i = 0; i < slab; i += BAND) {
          for (int j = 0; j < whole; j += WIDTH) {
            SmallTile.ops()
                .copyPanel(
                    b,
                    at + (p + i) * stride + j,
                    stride,
                    Math.min(BAND, slab - i),
                    values,
                    start(p, j) + i * WIDTH);
          }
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
    return origin + row * paddedColumns + column * Math.min(DEPTH, depth - row);
  }

  /** Squares every value. */
  public void square() {
    for (int i = 0; i < values.length; i++) {
      values[i] *= values[i];
    }
  }

  public long sizeInBytes() {
    return (long) Double.BYTES * values.length;
  }
}
