// Also derived in single precision.
package io.sparrow.kernel.gemm;

import static io.sparrow.kernel.dispatch.Dispatch.fma;
import static io.sparrow.kernel.gemm.Blocking.SMALL_COLUMNS;
import static io.sparrow.kernel.gemm.Blocking.SMALL_ROWS;
import static io.sparrow.kernel.gemm.Blocking.STRIP;
import static io.sparrow.kernel.gemm.Blocking.SWEEP;
import static io.sparrow.kernel.gemm.Blocking.TILE_COLUMNS;
import static io.sparrow.kernel.gemm.Blocking.TILE_ROWS;

import io.sparrow.kernel.rows.Blocks;

/** A tile of any size that a vector tile has, worked off two rows by four columns at a time. */
final class ScalarTile implements SmallTile {
  @Override
  public void multiply(int depth, double[] a, double[] b, int bAt, TileOutput target, int at) {
    for (int i = 0; i < TILE_ROWS; i += 2) {
      for (int j = 0; j < TILE_COLUMNS; j += 4) {
        multiplyPiece(
            depth,
            a,
            i * STRIP,
            STRIP,
            b,
            bAt + j,
            TILE_COLUMNS,
            target,
            at + i * target.stride + j);
      }
    }
  }

  @Override
  public void multiply(
      int depth,
      double[] a,
      int aAt,
      int aStride,
      double[] b,
      int bAt,
      int bStride,
      TileOutput target,
      int at) {
    for (int i = 0; i < SMALL_ROWS; i += 2) {
      for (int j = 0; j < SMALL_COLUMNS; j += 4) {
        multiplyPiece(
            depth,
            a,
            aAt + i * aStride,
            aStride,
            b,
            bAt + j,
            bStride,
            target,
            at + i * target.stride + j);
      }
    }
  }

  private static void multiplyPiece(
      int depth,
      double[] a,
      int aAt,
      int aStride,
      double[] b,
      int bAt,
      int bStride,
      TileOutput target,
      int at) {
    double c00 = 0, c01 = 0, c02 = 0, c03 = 0;
    double c10 = 0, c11 = 0, c12 = 0, c13 = 0;
    for (int p = 0; p < depth; p++, bAt += bStride) {
      double a0 = a[aAt + p], a1 = a[aAt + aStride + p];
      double b0 = b[bAt], b1 = b[bAt + 1], b2 = b[bAt + 2], b3 = b[bAt + 3];
      c00 = fma(a0, b0, c00);
      c01 = fma(a0, b1, c01);
      c02 = fma(a0, b2, c02);
      c03 = fma(a0, b3, c03);
      c10 = fma(a1, b0, c10);
      c11 = fma(a1, b1, c11);
      c12 = fma(a1, b2, c12);
      c13 = fma(a1, b3, c13);
    }
    store(target, at, c00, c01, c02, c03);
    store(target, at + target.stride, c10, c11, c12, c13);
  }

  private static void store(TileOutput target, int at, double c0, double c1, double c2, double c3) {
    int from = at & target.addendMask;
    target.values[at] = fma(c0, target.alpha, target.addend[from]);
    target.values[at + 1] = fma(c1, target.alpha, target.addend[from + 1]);
    target.values[at + 2] = fma(c2, target.alpha, target.addend[from + 2]);
    target.values[at + 3] = fma(c3, target.alpha, target.addend[from + 3]);
  }

  @Override
  public void multiplyRow(
      int depth, double[] a, int aAt, double[] b, int bAt, double[] sums, int at) {
    for (int j = 0; j < SWEEP; j += 4) {
      int from = bAt + j / TILE_COLUMNS * depth * TILE_COLUMNS + j % TILE_COLUMNS;
      double c0 = 0, c1 = 0, c2 = 0, c3 = 0;
      for (int p = 0; p < depth; p++) {
        double x = a[aAt + p];
        c0 = fma(x, b[from + p * TILE_COLUMNS], c0);
        c1 = fma(x, b[from + p * TILE_COLUMNS + 1], c1);
        c2 = fma(x, b[from + p * TILE_COLUMNS + 2], c2);
        c3 = fma(x, b[from + p * TILE_COLUMNS + 3], c3);
      }
      sums[at + j] = c0;
      sums[at + j + 1] = c1;
      sums[at + j + 2] = c2;
      sums[at + j + 3] = c3;
    }
  }

  @Override
  public void copyPanel(double[] b, int from, int stride, int rows, double[] panel, int to) {
    Blocks.copy(b, from, stride, panel, to, TILE_COLUMNS, rows, TILE_COLUMNS);
  }
}
