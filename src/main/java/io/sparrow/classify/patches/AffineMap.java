package io.sparrow.classify.patches;

import io.sparrow.kernel.gemm.FloatPanels;
import io.sparrow.kernel.gemm.FloatProduct;
import io.sparrow.kernel.rows.Vectors;
import io.sparrow.linalg.FloatMatrix;
import io.sparrow.linalg.Gemm;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Transpose;

/** Whitens a patch and takes its products with some directions, all in one matrix product. */
final class AffineMap {
  private final int length;
  private final float[] offsets;
  private final FloatPanels filters;

  /** The directions are rows. The threshold is taken from each product. */
  AffineMap(Whitening whitening, Matrix directions, double threshold) {
    length = directions.columns();
    int count = directions.rows();
    Matrix folded =
        new Gemm().multiply(directions, Transpose.NO, whitening.matrix(), Transpose.YES);
    filters = new FloatPanels(length, count);
    filters.pack(1, FloatMatrix.copyOf(folded).array(), 0, length, true, length, count);
    offsets = new float[count];
    for (int i = 0; i < count; i++) {
      double ofMean = Vectors.ops().dot(folded.array(), i * length, whitening.mean(), 0, length);
      offsets[i] = (float) -(ofMean + threshold);
    }
  }

  /** Writes a row for each patch. */
  void apply(float[] patches, int count, float[] results, FloatProduct product) {
    int width = offsets.length;
    for (int i = 0; i < count; i++) {
      System.arraycopy(offsets, 0, results, i * width, width);
    }
    product
        .left(patches, 0, length)
        .right(filters)
        .into(results, 0, width)
        .run(count, width, length, 1, 1);
  }
}
