package io.sparrow.coding;

import io.sparrow.coding.layers.Layer;
import io.sparrow.io.archive.Archive;

/** Prepares each signal and takes it through any layers, then hands it to the last coder. */
final class StagedCoder extends Coder {
  private final Preparation preparation;
  private final Layer[] layers;
  private final Coder last;

  StagedCoder(Preparation preparation, Layer[] layers, Coder last) {
    super(last.dictionary());
    this.preparation = preparation;
    this.layers = layers;
    this.last = last;
    preparation.checkDimension(dimension());
  }

  @Override
  public String name() {
    return last.name();
  }

  @Override
  public int dimension() {
    return layers.length == 0 ? last.dimension() : layers[0].dimension();
  }

  @Override
  public int maxEntries() {
    return last.maxEntries();
  }

  @Override
  public boolean acceptsMask() {
    return layers.length == 0 && last.acceptsMask();
  }

  @Override
  public Workspace newWorkspace() {
    return new Scratch();
  }

  @Override
  void save(Archive archive) {
    last.save(archive);
  }

  @Override
  void decode(Codes codes, int row, Workspace workspace, double[] signal, int offset) {
    Scratch scratch = (Scratch) workspace;
    last.decode(codes, row, scratch.lastWorkspace, scratch.fit, 0);
    scratch.stages.decode(scratch.fit, 0, signal, offset);
    preparation.undo(signal, offset, dimension());
  }

  @Override
  void restore(
      Codes codes,
      int row,
      double[] original,
      int from,
      Mask mask,
      Workspace workspace,
      double[] signal,
      int offset) {
    Scratch scratch = (Scratch) workspace;
    last.decode(codes, row, scratch.lastWorkspace, scratch.fit, 0);
    scratch.stages.decode(scratch.fit, 0, scratch.prepared, 0);
    preparation.invert(scratch.prepared, 0, original, from, mask, row, signal, offset, dimension());
  }

  private final class Scratch extends Workspace {
    final Workspace lastWorkspace = last.newWorkspace();
    final Stages stages = new Stages(preparation, layers, dimension());
    final double[] fit = new double[last.dimension()];
    final double[] prepared = new double[dimension()];

    Scratch() {
      super(StagedCoder.this);
    }

    @Override
    void code(
        double[] signals, int offset, int stride, int count, Mask mask, Codes codes, int first) {
      for (int start = 0; start < count; start += Stages.BLOCK) {
        int block = Math.min(Stages.BLOCK, count - start);
        int row = first + start;
        stages.prepare(signals, offset + start * stride, stride, block, mask, row);
        stages.encode(block);
        lastWorkspace.code(stages.top, 0, fit.length, block, mask, codes, row);
        // The last coder knows only its own residual, not what the layers before it lost.
        for (int i = 0; layers.length > 0 && i < block; i++, row++) {
          last.decode(codes, row, lastWorkspace, fit, 0);
          codes.finish(row, codes.size(row), stages.residualNorm(i, fit, 0), codes.stopReason(row));
        }
      }
    }

    @Override
    public long sizeInBytes() {
      return (long) Double.BYTES * fit.length + stages.sizeInBytes() + lastWorkspace.sizeInBytes();
    }
  }
}
