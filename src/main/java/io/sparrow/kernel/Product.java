package io.sparrow.kernel;

import static io.sparrow.kernel.Panels.DEPTH;
import static io.sparrow.kernel.Panels.WIDTH;

import java.util.Arrays;

/**
 * The blocked matrix product C ← α·A·B + β·C, with its scratch. Name the operands, then run it:
 *
 * <pre>product.left(a, 0, k).right(b, 0, n).into(c, 0, n).run(m, n, k, 1, 0)</pre>
 *
 * A row of C is the same, bit for bit, whichever rows and columns are computed along with it.
 */
public final class Product {
  /** The rows of a tile. A block of rows is best a multiple of it. */
  public static final int HEIGHT = Tile.BEST.rows();

  /** The columns of B that are packed at once, sized to stay in the second-level cache. */
  public static final int COLUMNS = 256;

  private final Panels ownPanels;
  private final int blockColumns;
  private final double[] strip = new double[HEIGHT * DEPTH];
  private final double[] edge = new double[HEIGHT * WIDTH];

  private double[] a;
  private int aAt;
  private int aStride;
  private boolean aTransposed;
  private double[] b;
  private int bAt;
  private int bStride;
  private boolean bTransposed;
  private Panels packed;
  private double[] c;
  private int cAt;
  private int cStride;
  private boolean upperOnly;

  /** For operands of any size. */
  public Product() {
    this(DEPTH, COLUMNS);
  }

  /** With less scratch, for a depth up to {@code maxDepth}; pass zeros if B always comes packed. */
  public Product(int maxDepth, int usualColumns) {
    blockColumns = Blocks.roundUp(Math.max(1, Math.min(usualColumns, COLUMNS)), WIDTH);
    ownPanels = new Panels(Math.min(maxDepth, DEPTH), blockColumns);
  }

  public Product left(double[] values, int at, int stride) {
    return left(values, at, stride, false);
  }

  public Product left(double[] values, int at, int stride, boolean transposed) {
    a = values;
    aAt = at;
    aStride = stride;
    aTransposed = transposed;
    return this;
  }

  public Product right(double[] values, int at, int stride) {
    return right(values, at, stride, false);
  }

  public Product right(double[] values, int at, int stride, boolean transposed) {
    b = values;
    bAt = at;
    bStride = stride;
    bTransposed = transposed;
    packed = null;
    return this;
  }

  public Product right(Panels panels) {
    packed = panels;
    return this;
  }

  public Product into(double[] values, int at, int stride) {
    c = values;
    cAt = at;
    cStride = stride;
    upperOnly = false;
    return this;
  }

  /** Skips the tiles below the diagonal of C, where it leaves values that mean nothing. */
  public Product upperOnly() {
    upperOnly = true;
    return this;
  }

  /** Multiplies A, {@code rows} × {@code depth}, by B, {@code depth} × {@code columns}. */
  public void run(int rows, int columns, int depth, double alpha, double beta) {
    for (int i = 0; i < rows && beta != 1 && columns > 0; i++) {
      if (beta == 0) {
        Arrays.fill(c, cAt + i * cStride, cAt + i * cStride + columns, 0);
      } else {
        Vectors.OPS.scale(beta, c, cAt + i * cStride, c, cAt + i * cStride, columns);
      }
    }
    int step = packed == null ? blockColumns : COLUMNS;
    for (int j0 = 0; j0 < columns && alpha != 0; j0 += step) {
      int j1 = Math.min(columns, j0 + step);
      for (int p = 0; p < depth; p += DEPTH) {
        int slab = Math.min(DEPTH, depth - p);
        if (packed == null) {
          ownPanels.pack(
              alpha,
              b,
              bAt + (bTransposed ? j0 * bStride + p : p * bStride + j0),
              bStride,
              bTransposed,
              slab,
              j1 - j0);
        }
        for (int i = 0; i < (upperOnly ? Math.min(rows, j1) : rows); i += HEIGHT) {
          int height = Math.min(HEIGHT, rows - i);
          double[] left = a;
          int at = aAt + i * aStride + p;
          int stride = aStride;
          if (aTransposed || height < HEIGHT || packed != null && alpha != 1) {
            if (aTransposed) {
              Blocks.transpose(a, aAt + p * aStride + i, aStride, strip, 0, DEPTH, slab, height);
            } else {
              Blocks.copy(a, at, aStride, strip, 0, DEPTH, height, slab);
            }
            if (packed != null && alpha != 1) {
              Vectors.OPS.scale(alpha, strip, 0, strip, 0, height * DEPTH);
            }
            left = strip;
            at = 0;
            stride = DEPTH;
          }
          for (int j = upperOnly ? Math.max(j0, i - i % WIDTH) : j0; j < j1; j += WIDTH) {
            int width = Math.min(WIDTH, j1 - j);
            double[] right = packed == null ? ownPanels.values : packed.values;
            int from = packed == null ? ownPanels.start(0, j - j0) : packed.start(p, j);
            int to = cAt + i * cStride + j;
            if (height == HEIGHT && width == WIDTH) {
              Tile.BEST.addProduct(slab, left, at, stride, right, from, c, to, cStride);
            } else {
              Blocks.copy(c, to, cStride, edge, 0, WIDTH, height, width);
              Tile.BEST.addProduct(slab, left, at, stride, right, from, edge, 0, WIDTH);
              Blocks.copy(edge, 0, WIDTH, c, to, cStride, height, width);
            }
          }
        }
      }
    }
  }

  public long sizeInBytes() {
    return ownPanels.sizeInBytes() + (long) Double.BYTES * (strip.length + edge.length);
  }
}
