package io.sparrow.coding;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.io.archive.Archive;
import io.sparrow.kernel.gemm.Panels;
import io.sparrow.kernel.gemm.Product;
import io.sparrow.kernel.rows.Blocks;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;

/** The coder of a JSDL model: the code of x is W·x, for a matrix W that training fixed. */
final class LinearEncoder extends Coder {
  static final String NAME = "linear";
  private static final int BLOCK = 8 * Product.HEIGHT;

  /** W, with a row per atom. */
  final Matrix encoder;

  private final Panels transposedEncoder;
  private final Panels atoms;

  LinearEncoder(Dictionary dictionary, Matrix encoder) {
    super(dictionary);
    int count = dictionary.atomCount();
    int length = dictionary.dimension();
    Require.shape("the encoder", encoder, count, length);
    Require.finite("the encoder", encoder);
    this.encoder = encoder;
    transposedEncoder = new Panels(length, count);
    transposedEncoder.pack(
        1, encoder.array(), encoder.offset(), encoder.stride(), true, length, count);
    atoms = dictionary.packedAtoms();
  }

  @Override
  public int maxEntries() {
    return encoder.rows();
  }

  @Override
  public Workspace newWorkspace() {
    return new Scratch();
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  void save(Archive archive) {
    archive.put("coder", NAME);
    archive.put("encoder", encoder);
  }

  private final class Scratch extends Workspace {
    final Product product = Product.forPackedOperands();
    final double[] dense = new double[BLOCK * maxEntries()];
    final double[] residuals = new double[BLOCK * dimension()];

    Scratch() {
      super(LinearEncoder.this);
    }

    @Override
    void code(
        double[] signals, int offset, int stride, int count, Mask mask, Codes codes, int first) {
      int width = maxEntries();
      int length = dimension();
      for (int start = 0; start < count; start += BLOCK) {
        int block = Math.min(BLOCK, count - start);
        int at = offset + start * stride;
        product
            .left(signals, at, stride)
            .right(transposedEncoder)
            .into(dense, 0, width)
            .run(block, width, length, 1, 0);
        Blocks.copy(signals, at, stride, residuals, 0, length, block, length);
        product
            .left(dense, 0, width)
            .right(atoms)
            .into(residuals, 0, length)
            .run(block, length, width, -1, 1);
        for (int i = 0; i < block; i++) {
          double residual = ops().norm(residuals, i * length, length);
          codes.setDense(first + start + i, dense, i * width, residual, StopReason.CONVERGED);
        }
      }
    }

    @Override
    public long sizeInBytes() {
      return (long) Double.BYTES * (dense.length + residuals.length) + product.sizeInBytes();
    }
  }
}
