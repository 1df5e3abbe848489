package io.sparrow.kernel.gemm;

import static io.sparrow.kernel.gemm.Panels.DEPTH;
import static io.sparrow.kernel.gemm.Panels.WIDTH;
import static io.sparrow.kernel.gemm.SmallTile.SMALL_COLUMNS;
import static io.sparrow.kernel.gemm.SmallTile.SMALL_ROWS;

import io.sparrow.kernel.rows.Blocks;
import io.sparrow.kernel.rows.Vectors;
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
  public static final int HEIGHT = Tile.ROWS;

  /** The columns of B that are packed at once, sized to stay in the second-level cache. */
  public static final int COLUMNS = 256;

  private static final int SMALL_OPERAND = 1024;
  private static final int FEW_ROWS = 8;

  /** Up to this size each way, paired tiles find B in the first-level cache and beat packing. */
  private static final int PAIRED_SIZE = SmallTile.PAIRED ? 64 : 0;

  private final AlignedBuffer memory;
  private final Panels ownPanels;
  private final int blockColumns;

  /** Copies of A's strips: one that is refilled, or many that are kept for the next block of B. */
  private final double[][] strips;

  private final double[] sums = new double[COLUMNS];
  private final TileOutput target = new TileOutput();

  /** A tile that overhangs C lands in {@link #sums} first. */
  private final TileOutput edge = new TileOutput();

  private final TileOutput probed = new TileOutput();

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
  private int rows;
  private int stagedEnd;

  /** For operands of any size. */
  public Product() {
    this(DEPTH, COLUMNS);
  }

  /** With less scratch, for a depth up to {@code maxDepth}. */
  public Product(int maxDepth, int usualColumns) {
    this(maxDepth, usualColumns, HEIGHT);
  }

  /** Also keeps this many rows of A, at 2 KB each, which pays where B is several blocks wide. */
  public Product(int maxDepth, int usualColumns, int keptRows) {
    blockColumns = Blocks.roundUp(Math.max(1, Math.min(usualColumns, COLUMNS)), Panels.SWEEP);
    memory =
        new AlignedBuffer(Math.max(HEIGHT, Math.min(maxDepth, DEPTH)) * blockColumns, this::probe);
    ownPanels = new Panels(memory.values);
    strips = new double[Blocks.count(keptRows, HEIGHT)][HEIGHT * Tile.STRIP];
    edge.set(sums, WIDTH, 1, false);
    probed.set(memory.values, WIDTH, 0, true);
  }

  /** With the least scratch, for a B that always comes packed. */
  public static Product forPackedOperands() {
    return new Product(0, 0);
  }

  private void probe(int start) {
    Tile.ops().multiply(1, strips[0], sums, 0, probed, start);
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
    boolean nothingToAdd = depth == 0 || alpha == 0;
    if (nothingToAdd || beta != 0) {
      Blocks.scale(beta, c, cAt, cStride, rows, columns);
    }
    if (nothingToAdd) {
      return;
    }
    this.rows = rows;
    int inPlace = suitsSmallTile(columns, depth) ? columns - columns % SMALL_COLUMNS : 0;
    if (inPlace > 0) {
      target.set(c, cStride, alpha, beta != 0);
      multiplyInPlace(inPlace, depth);
    }
    int across = packed == null ? blockColumns : COLUMNS;
    int down = strips.length == 1 ? rows : strips.length * HEIGHT;
    for (int i = 0; i < rows && inPlace < columns; i += down) {
      for (int p = 0; p < depth; p += DEPTH) {
        target.set(c, cStride, alpha, beta != 0 || p > 0);
        stagedEnd = i;
        for (int j = inPlace; j < columns; j += across) {
          int width = Math.min(across, columns - j);
          int end = Math.min(upperOnly ? j + width : rows, i + Math.min(down, rows - i));
          if (i < end) {
            multiplyBlock(i, end, p, Math.min(DEPTH, depth - p), j, width);
          }
        }
      }
    }
  }

  /** Whether packing would cost more than it saves: B is tiny, or few rows would use it. */
  private boolean suitsSmallTile(int columns, int depth) {
    return packed == null
        && !aTransposed
        && !bTransposed
        && depth <= DEPTH
        && (rows <= FEW_ROWS
            || (long) depth * columns <= SMALL_OPERAND
            || Math.max(rows, Math.max(columns, depth)) <= PAIRED_SIZE);
  }

  private void multiplyInPlace(int columns, int depth) {
    SmallTile tile = SmallTile.ops();
    int i = 0;
    for (; i <= rows - SMALL_ROWS; i += SMALL_ROWS) {
      int from = aAt + i * aStride, to = cAt + i * cStride;
      int j = 0;
      for (; j < columns - SMALL_COLUMNS; j += 2 * SMALL_COLUMNS) {
        tile.multiplyPair(depth, a, from, aStride, b, bAt + j, bStride, target, to + j);
      }
      if (j < columns) {
        tile.multiply(depth, a, from, aStride, b, bAt + j, bStride, target, to + j);
      }
    }
    for (; i < rows; i++) {
      for (int j = 0; j < columns; j += COLUMNS) {
        int width = Math.min(COLUMNS, columns - j);
        Arrays.fill(sums, 0, width, 0);
        Vectors.ops().addRows(a, aAt + i * aStride, depth, b, bAt + j, bStride, sums, 0, width);
        target.merge(sums, 0, cAt + i * cStride + j, width);
      }
    }
  }

  /** Streams rows of A, strip by strip, past one packed block of B. */
  private void multiplyBlock(int first, int end, int p, int depth, int j, int columns) {
    if (packed == null) {
      pack(end - first, p, depth, j, columns);
    }
    double[] panels = packed == null ? ownPanels.values : packed.values;
    int panelsAt = packed == null ? ownPanels.start(0, 0) : packed.start(p, j);
    for (int i = first; i < end; i += HEIGHT) {
      int height = Math.min(HEIGHT, rows - i);
      double[] strip = strips[strips.length == 1 ? 0 : (i - first) / HEIGHT];
      if (strips.length == 1 || i >= stagedEnd) {
        stage(i, height, p, depth, strip);
      }
      int skipped = upperOnly && i > j ? (i - j) / Panels.SWEEP * Panels.SWEEP : 0;
      int at = cAt + i * cStride + j + skipped;
      if (3 * height <= HEIGHT || height == 1) {
        multiplyRows(
            strip, height, depth, panels, panelsAt + skipped * depth, at, columns - skipped);
      } else {
        multiplyStrip(
            strip, height, depth, panels, panelsAt + skipped * depth, at, columns - skipped);
      }
    }
  }

  private void pack(int rowsToCome, int p, int depth, int j, int columns) {
    if (rowsToCome >= HEIGHT) {
      memory.realign((long) rowsToCome * depth * columns);
    }
    ownPanels.moveTo(memory.start());
    int at = bAt + (bTransposed ? j * bStride + p : p * bStride + j);
    ownPanels.pack(1, b, at, bStride, bTransposed, depth, columns);
  }

  private void stage(int i, int height, int p, int depth, double[] strip) {
    if (aTransposed) {
      Blocks.transpose(a, aAt + p * aStride + i, aStride, strip, 0, Tile.STRIP, depth, height);
    } else {
      Blocks.copy(a, aAt + i * aStride + p, aStride, strip, 0, Tile.STRIP, height, depth);
    }
    stagedEnd = i + HEIGHT;
  }

  private void multiplyStrip(
      double[] strip, int height, int depth, double[] panels, int panelsAt, int at, int columns) {
    for (int j = 0; j < columns; j += WIDTH) {
      boolean whole = height == HEIGHT && j + WIDTH <= columns;
      Tile.ops()
          .multiply(
              depth,
              strip,
              panels,
              panelsAt + j * depth,
              whole ? target : edge,
              whole ? at + j : 0);
      for (int i = 0; i < height && !whole; i++) {
        target.merge(sums, i * WIDTH, at + i * cStride + j, Math.min(WIDTH, columns - j));
      }
    }
  }

  /** For a strip so low that the tile would mostly multiply padding. */
  private void multiplyRows(
      double[] strip, int height, int depth, double[] panels, int panelsAt, int at, int columns) {
    for (int i = 0; i < height; i++) {
      for (int j = 0; j < columns; j += Panels.SWEEP) {
        SmallTile.ops()
            .multiplyRow(depth, strip, i * Tile.STRIP, panels, panelsAt + j * depth, sums, j);
      }
      target.merge(sums, 0, at + i * cStride, columns);
    }
  }

  public long sizeInBytes() {
    return ownPanels.sizeInBytes()
        + (long) Double.BYTES * (strips.length * strips[0].length + sums.length);
  }
}
