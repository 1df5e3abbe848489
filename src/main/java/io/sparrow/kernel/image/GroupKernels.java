package io.sparrow.kernel.image;

import static io.sparrow.kernel.dispatch.Dispatch.fma;

import io.sparrow.kernel.dispatch.Dispatch;
import io.sparrow.kernel.dispatch.Drill;
import io.sparrow.kernel.dispatch.FloatLanes;
import io.sparrow.kernel.dispatch.KernelFamily;
import io.sparrow.kernel.dispatch.OutOfLine;

/**
 * Arithmetic on the matrices of one group of patches. They are too small to repay packing, so they
 * lie in one array {@code m} with one stride, and each is known by the index of its first entry.
 * Widths are multiples of {@link #COLUMNS}.
 */
@SuppressWarnings("serial")
public sealed class GroupKernels extends OutOfLine permits SimdGroupKernels {
  /** A product is computed in tiles of so many rows and {@link #COLUMNS}. */
  public static final int ROWS = 6;

  public static final int COLUMNS = 2 * FloatLanes.COUNT;

  public static final KernelFamily<GroupKernels> FAMILY =
      new KernelFamily<>(
          new GroupKernels(),
          Dispatch.FUSED_VECTORS,
          () -> new SimdGroupKernels(),
          Drill.ofFloats(GroupKernels::drill));

  GroupKernels() {}

  public static GroupKernels ops() {
    return FAMILY.current();
  }

  /** C += sign·A·B for {@link #ROWS} rows, where A(i, p) lies at {@code a + i·down + p·along}. */
  public void addProduct(
      float[] m,
      int stride,
      float sign,
      int a,
      int down,
      int along,
      int b,
      int c,
      int width,
      int depth) {
    for (int j = 0; j < width; j += 4) {
      for (int i = 0; i < ROWS; i += 2) {
        float c00 = 0, c01 = 0, c02 = 0, c03 = 0;
        float c10 = 0, c11 = 0, c12 = 0, c13 = 0;
        for (int p = 0, aAt = a + i * down, bAt = b + j; p < depth; p++) {
          float a0 = m[aAt], a1 = m[aAt + down];
          float b0 = m[bAt], b1 = m[bAt + 1], b2 = m[bAt + 2], b3 = m[bAt + 3];
          c00 = fma(a0, b0, c00);
          c01 = fma(a0, b1, c01);
          c02 = fma(a0, b2, c02);
          c03 = fma(a0, b3, c03);
          c10 = fma(a1, b0, c10);
          c11 = fma(a1, b1, c11);
          c12 = fma(a1, b2, c12);
          c13 = fma(a1, b3, c13);
          aAt += along;
          bAt += stride;
        }
        int upper = c + i * stride + j, lower = upper + stride;
        m[upper] += sign * c00;
        m[upper + 1] += sign * c01;
        m[upper + 2] += sign * c02;
        m[upper + 3] += sign * c03;
        m[lower] += sign * c10;
        m[lower + 1] += sign * c11;
        m[lower + 2] += sign * c12;
        m[lower + 3] += sign * c13;
      }
    }
  }

  /**
   * B ← T⁻¹B for {@link #ROWS} rows that lie {@code step} apart. T is lower triangular, with T(i,
   * p) at {@code t + i·down + p·along} and reciprocals on its diagonal. Steps may be negative.
   */
  public void substitute(float[] m, int t, int down, int along, int b, int step, int width) {
    float t00 = m[t];
    float t10 = -m[t + down], t11 = m[t + down + along];
    float t20 = -m[t + 2 * down], t21 = -m[t + 2 * down + along], t22 = m[t + 2 * down + 2 * along];
    float t30 = -m[t + 3 * down],
        t31 = -m[t + 3 * down + along],
        t32 = -m[t + 3 * down + 2 * along],
        t33 = m[t + 3 * down + 3 * along];
    float t40 = -m[t + 4 * down],
        t41 = -m[t + 4 * down + along],
        t42 = -m[t + 4 * down + 2 * along],
        t43 = -m[t + 4 * down + 3 * along],
        t44 = m[t + 4 * down + 4 * along];
    float t50 = -m[t + 5 * down],
        t51 = -m[t + 5 * down + along],
        t52 = -m[t + 5 * down + 2 * along],
        t53 = -m[t + 5 * down + 3 * along],
        t54 = -m[t + 5 * down + 4 * along],
        t55 = m[t + 5 * down + 5 * along];
    for (int j = b; j < b + width; j++) {
      float x0 = t00 * m[j];
      float x1 = t11 * fma(t10, x0, m[j + step]);
      float x2 = t22 * fma(t21, x1, fma(t20, x0, m[j + 2 * step]));
      float x3 = t33 * fma(t32, x2, fma(t31, x1, fma(t30, x0, m[j + 3 * step])));
      float x4 = t44 * fma(t43, x3, fma(t42, x2, fma(t41, x1, fma(t40, x0, m[j + 4 * step]))));
      float x5 =
          t55
              * fma(
                  t54, x4, fma(t53, x3, fma(t52, x2, fma(t51, x1, fma(t50, x0, m[j + 5 * step])))));
      m[j] = x0;
      m[j + step] = x1;
      m[j + 2 * step] = x2;
      m[j + 3 * step] = x3;
      m[j + 4 * step] = x4;
      m[j + 5 * step] = x5;
    }
  }

  /** B ← Aᵀ, where A has a multiple of {@link #ROWS} rows. */
  public static void transpose(float[] m, int stride, int a, int rows, int columns, int b) {
    for (int i = 0; i < rows; i += ROWS) {
      for (int j = 0, from = a + i * stride, to = b + i; j < columns; j++, to += stride) {
        m[to] = m[from + j];
        m[to + 1] = m[from + stride + j];
        m[to + 2] = m[from + 2 * stride + j];
        m[to + 3] = m[from + 3 * stride + j];
        m[to + 4] = m[from + 4 * stride + j];
        m[to + 5] = m[from + 5 * stride + j];
      }
    }
  }

  /** Subtracts the mean row from the rows. */
  public void centre(float[] m, int stride, int first, int rows, int width) {
    float share = 1f / rows;
    for (int j = 0; j < width; j += 2) {
      float left = 0, right = 0;
      for (int i = 0, at = first + j; i < rows; i++, at += stride) {
        left += m[at];
        right += m[at + 1];
      }
      left *= share;
      right *= share;
      for (int i = 0, at = first + j; i < rows; i++, at += stride) {
        m[at] -= left;
        m[at + 1] -= right;
      }
    }
  }

  private double drill(float[] data, int size) {
    int width = (1 + size % 2) * COLUMNS;
    addProduct(data, 64, size % 2 * 2 - 1, 0, 1, 64, 0, 850, width, 1 + size);
    substitute(data, 0, 1, 64, size < 6 ? 1250 : 1570, size < 6 ? 64 : -64, width);
    centre(data, 64, 1640, 1 + size / 2, width);
    return 0;
  }
}
