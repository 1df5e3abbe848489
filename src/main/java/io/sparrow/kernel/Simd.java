package io.sparrow.kernel;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * What the vector kernels share.
 *
 * <p>A vector that crosses a call that is not inlined is boxed. C2 always inlines the API's own
 * methods, but stops inlining these once a kernel has some twenty vector operations before the
 * call. The allocation tests catch a kernel that has outgrown them.
 */
final class Simd {
  static final VectorSpecies<Double> SPECIES =
      DoubleVector.SPECIES_PREFERRED.vectorBitSize() > 512
          ? DoubleVector.SPECIES_512
          : DoubleVector.SPECIES_PREFERRED;
  static final int LANES = SPECIES.length();

  private Simd() {}

  /** {@code a * b + c}, fused where the hardware can. */
  static DoubleVector fma(DoubleVector a, DoubleVector b, DoubleVector c) {
    return Dispatch.FUSED ? a.fma(b, c) : a.mul(b).add(c);
  }
}
