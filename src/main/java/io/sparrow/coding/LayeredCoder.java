package io.sparrow.coding;

import static io.sparrow.kernel.Vectors.ops;

import io.sparrow.coding.internal.Layer;
import io.sparrow.io.internal.Archive;
import java.util.List;

/** Sends each signal through a model's unpenalised layers, then hands it to the last coder. */
final class LayeredCoder extends Coder {
  private final List<Layer> layers;
  private final Coder last;

  LayeredCoder(List<Layer> layers, Coder last) {
    super(last.dictionary());
    this.layers = layers;
    this.last = last;
  }

  @Override
  public int dimension() {
    return layers.get(0).dimension();
  }

  @Override
  public int maxEntries() {
    return last.maxEntries();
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
    last.decode(codes, row, scratch.lastWorkspace, scratch.pass.top, 0);
    scratch.pass.decode(0, signal, offset);
  }

  private final class Scratch extends Workspace {
    final Workspace lastWorkspace = last.newWorkspace();
    final LayerPass pass = new LayerPass(layers, last.dimension());
    final double[] residual = new double[dimension()];

    Scratch() {
      super(LayeredCoder.this);
    }

    @Override
    void code(double[] signals, int offset, int stride, int count, Codes codes, int first) {
      for (int start = 0; start < count; start += LayerPass.BLOCK) {
        int block = Math.min(LayerPass.BLOCK, count - start);
        pass.encode(signals, offset + start * stride, stride, block);
        lastWorkspace.code(pass.top, 0, last.dimension(), block, codes, first + start);
        for (int i = start; i < start + block; i++) {
          measureResidual(signals, offset + i * stride, codes, first + i);
        }
      }
    }

    /** The last coder knows only its own residual, not what the layers before it lost. */
    private void measureResidual(double[] signal, int offset, Codes codes, int row) {
      decode(codes, row, this, residual, 0);
      ops().addScaled(-1, signal, offset, residual, 0, residual.length);
      double norm = ops().norm(residual, 0, residual.length);
      codes.finish(row, codes.size(row), norm, codes.stopReason(row));
    }

    @Override
    public long sizeInBytes() {
      return (long) Double.BYTES * residual.length
          + pass.sizeInBytes()
          + lastWorkspace.sizeInBytes();
    }
  }
}
