package io.sparrow.classify.patches;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Codes;
import io.sparrow.coding.Model;
import io.sparrow.coding.Preparation;
import io.sparrow.coding.Workspace;
import io.sparrow.kernel.gemm.FloatProduct;
import io.sparrow.linalg.Matrix;
import java.util.Arrays;
import java.util.OptionalDouble;

/**
 * How a patch becomes responses, none below 0: one for each atom and, if codes are signed, one more
 * for each atom's opposite. With a threshold, a response is by how much the whitened patch's
 * product with the unit atom exceeds it. Without, it is the coefficient from the model's coder.
 */
final class PatchCoding {
  final Whitening whitening;
  final Model model;
  final OptionalDouble threshold;
  final boolean signed;

  private final int atoms;
  private final AffineMap affine;

  PatchCoding(Whitening whitening, Model model, OptionalDouble threshold, boolean signed) {
    this.whitening = whitening;
    this.model = model;
    this.threshold = threshold;
    this.signed = signed;
    atoms = model.dictionary().atomCount();
    affine =
        threshold.isPresent()
            ? new AffineMap(whitening, directions(), threshold.getAsDouble())
            : new AffineMap(whitening, Matrix.identity(whitening.mean().length), 0);
  }

  private Matrix directions() {
    Matrix unit = Preparation.none().unitNorm().apply(model.signalAtoms());
    Matrix directions = Matrix.zeros(responses(), unit.columns());
    unit.copyInto(directions.rowRange(0, atoms));
    for (int i = 0; signed && i < atoms * unit.columns(); i++) {
      directions.array()[atoms * unit.columns() + i] = -unit.array()[i];
    }
    return directions;
  }

  int responses() {
    return signed ? 2 * atoms : atoms;
  }

  /** Scratch for one thread and up to so many patches at once. */
  Responder newResponder(int capacity) {
    return threshold.isPresent() ? new Thresholder() : new SparseCoder(capacity);
  }

  interface Responder {
    /** Writes a row of responses for each patch. */
    void respond(float[] patches, int count, float[] responses);

    long sizeInBytes();
  }

  private final class Thresholder implements Responder {
    private final FloatProduct product = FloatProduct.forPackedOperands();

    @Override
    public void respond(float[] patches, int count, float[] responses) {
      affine.apply(patches, count, responses, product);
      keepPositive(responses, count * responses());
    }

    /** The JIT vectorises this, and it is faster than a maximum, which must look for NaN. */
    private static void keepPositive(float[] values, int length) {
      for (int i = 0; i < length; i++) {
        values[i] = (values[i] + Math.abs(values[i])) * 0.5f;
      }
    }

    @Override
    public long sizeInBytes() {
      return product.sizeInBytes();
    }
  }

  private final class SparseCoder implements Responder {
    private final FloatProduct product = FloatProduct.forPackedOperands();
    private final Coder coder = model.coder();
    private final Workspace workspace = coder.newWorkspace();
    private final float[] whitened;
    private final Matrix signals;
    private final Codes codes;

    SparseCoder(int capacity) {
      signals = Matrix.zeros(capacity, coder.dimension());
      whitened = new float[signals.array().length];
      codes = coder.newCodes(capacity);
    }

    @Override
    public void respond(float[] patches, int count, float[] responses) {
      affine.apply(patches, count, whitened, product);
      for (int i = 0; i < count * signals.columns(); i++) {
        signals.array()[i] = whitened[i];
      }
      coder.encodeInto(signals, 0, count, workspace, codes);
      Arrays.fill(responses, 0, count * responses(), 0);
      for (int i = 0; i < count; i++) {
        for (int entry = 0; entry < codes.size(i); entry++) {
          double value = codes.value(i, entry);
          int response = codes.index(i, entry) + (signed && value < 0 ? atoms : 0);
          responses[i * responses() + response] = (float) Math.abs(value);
        }
      }
    }

    @Override
    public long sizeInBytes() {
      return (long) (Float.BYTES + Double.BYTES) * whitened.length
          + (long) (Integer.BYTES + Double.BYTES) * signals.rows() * coder.maxEntries()
          + workspace.sizeInBytes()
          + product.sizeInBytes();
    }
  }
}
