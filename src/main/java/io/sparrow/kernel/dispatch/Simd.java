// Also derived in single precision.
package io.sparrow.kernel.dispatch;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * What the vector kernels share.
 *
 * <p>A vector that crosses a call that is not inlined is boxed, and whether C2 inlines an ordinary
 * method depends on the size of whoever calls the kernel. So no method of ours takes or returns a
 * vector, and a kernel that must run without FMA spells out both forms. On JDK 17 the API's own
 * {@code lane} and masked {@code reduceLanes} have the same fault.
 *
 * <p>JDK 17 also boxes in a kernel that it inlines ten or more calls deep, since the API's own
 * calls then pass its limit of fifteen. It never inlines a method of over 325 bytes.
 */
public final class Simd {
  public static final VectorSpecies<Double> SPECIES =
      DoubleVector.SPECIES_PREFERRED.vectorBitSize() > 512
          ? DoubleVector.SPECIES_512
          : DoubleVector.SPECIES_PREFERRED;
  public static final int LANES = SPECIES.length();

  private Simd() {}
}
