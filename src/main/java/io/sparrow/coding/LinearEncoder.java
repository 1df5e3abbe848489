package io.sparrow.coding;

import io.sparrow.coding.stages.LinearAlgorithm;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;

/**
 * The coder of a JSDL model: the code of x is W·x, for a fixed matrix W with a row per atom.
 *
 * <p>Immutable and shared between threads. It allocates as {@link Coder} describes.
 */
public final class LinearEncoder extends Coder {
  private final Matrix encoder;

  private LinearEncoder(Dictionary dictionary, Matrix encoder) {
    super(dictionary, new LinearAlgorithm(encoder));
    this.encoder = encoder;
  }

  /** Copies W, which has the shape of the atoms. */
  public static LinearEncoder of(Dictionary dictionary, Matrix encoder) {
    Require.shape("the encoder", encoder, dictionary.atomCount(), dictionary.dimension());
    Require.finite("the encoder", encoder);
    return new LinearEncoder(dictionary, encoder.copy());
  }

  /** Returns W in a new matrix. */
  public Matrix encoder() {
    return encoder.copy();
  }
}
