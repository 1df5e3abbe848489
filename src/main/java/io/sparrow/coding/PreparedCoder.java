package io.sparrow.coding;

import io.sparrow.io.internal.Archive;
import io.sparrow.kernel.Product;

/** Prepares each signal, then hands it to another coder. */
final class PreparedCoder extends Coder {
  private static final int BLOCK = 8 * Product.HEIGHT;

  private final Preparation preparation;
  final Coder inner;

  PreparedCoder(Preparation preparation, Coder inner) {
    super(inner.dictionary());
    preparation.checkDimension(inner.dimension());
    this.preparation = preparation;
    this.inner = inner;
  }

  @Override
  public int dimension() {
    return inner.dimension();
  }

  @Override
  public int maxEntries() {
    return inner.maxEntries();
  }

  @Override
  public boolean acceptsMask() {
    return inner.acceptsMask();
  }

  @Override
  public Workspace newWorkspace() {
    return new Scratch();
  }

  @Override
  void save(Archive archive) {
    inner.save(archive);
  }

  @Override
  void decode(Codes codes, int row, Workspace workspace, double[] signal, int offset) {
    inner.decode(codes, row, ((Scratch) workspace).innerWorkspace, signal, offset);
    preparation.undo(signal, offset, dimension());
  }

  private final class Scratch extends Workspace {
    final Workspace innerWorkspace = inner.newWorkspace();
    final double[] prepared = new double[BLOCK * dimension()];

    Scratch() {
      super(PreparedCoder.this);
    }

    @Override
    void code(double[] signals, int offset, int stride, int count, Codes codes, int first) {
      codeMasked(signals, offset, stride, count, null, codes, first);
    }

    @Override
    void codeMasked(
        double[] signals, int offset, int stride, int count, Mask mask, Codes codes, int first) {
      int length = dimension();
      for (int start = 0; start < count; start += BLOCK) {
        int block = Math.min(BLOCK, count - start);
        for (int i = 0; i < block; i++) {
          int from = offset + (start + i) * stride;
          preparation.apply(signals, from, mask, first + start + i, prepared, i * length, length);
        }
        if (mask == null) {
          innerWorkspace.code(prepared, 0, length, block, codes, first + start);
        } else {
          innerWorkspace.codeMasked(prepared, 0, length, block, mask, codes, first + start);
        }
      }
    }

    @Override
    public long sizeInBytes() {
      return (long) Double.BYTES * prepared.length + innerWorkspace.sizeInBytes();
    }
  }
}
