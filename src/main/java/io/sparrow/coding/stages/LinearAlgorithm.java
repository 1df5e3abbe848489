package io.sparrow.coding.stages;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.StopReason;
import io.sparrow.coding.solver.Atoms;
import io.sparrow.coding.solver.BatchSolver;
import io.sparrow.coding.solver.CodeTable;
import io.sparrow.coding.solver.Multiplier;
import io.sparrow.coding.solver.Observed;
import io.sparrow.coding.solver.ScalableAlgorithm;
import io.sparrow.kernel.gemm.FloatPanels;
import io.sparrow.kernel.gemm.Panels;
import io.sparrow.kernel.gemm.Product;
import io.sparrow.linalg.FloatMatrix;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Precision;
import java.util.function.Supplier;

/** The code of x is W·x. */
public final class LinearAlgorithm implements ScalableAlgorithm {
  private static final int BLOCK = 8 * Product.HEIGHT;

  private final Supplier<Multiplier> newEncoder;

  /** Packs W, which has a row per atom. */
  public LinearAlgorithm(Matrix encoder, Precision precision) {
    int length = encoder.columns();
    int width = encoder.rows();
    if (precision == Precision.SINGLE) {
      FloatPanels packed = new FloatPanels(length, width);
      packed.pack(1, FloatMatrix.copyOf(encoder).array(), 0, length, true, length, width);
      newEncoder = () -> Multiplier.by(packed, length, width, BLOCK);
    } else {
      Panels packed = new Panels(length, width);
      packed.pack(1, encoder.array(), encoder.offset(), encoder.stride(), true, length, width);
      newEncoder = () -> Multiplier.by(packed, length, width);
    }
  }

  @Override
  public String name() {
    return "linear";
  }

  @Override
  public int maxEntries(Atoms atoms) {
    return atoms.count();
  }

  @Override
  public LinearAlgorithm scaled(double factor) {
    return this;
  }

  @Override
  public BatchSolver newCoreSolver(Atoms atoms) {
    return new Solver(atoms);
  }

  @Override
  public String toString() {
    return name();
  }

  private final class Solver extends BatchSolver {
    private final Multiplier encoder = newEncoder.get();
    private final Multiplier decoder;
    private final double[] dense;
    private final double[] fits;

    Solver(Atoms atoms) {
      super(atoms);
      decoder = atoms.newDecoder(BLOCK);
      dense = new double[BLOCK * atoms.count()];
      fits = new double[BLOCK * atoms.dimension()];
    }

    @Override
    public void code(
        double[] signals,
        int offset,
        int stride,
        int count,
        Observed mask,
        CodeTable codes,
        int first) {
      int width = atoms.count();
      int length = atoms.dimension();
      for (int start = 0; start < count; start += BLOCK) {
        int block = Math.min(BLOCK, count - start);
        int at = offset + start * stride;
        encoder.multiply(signals, at, stride, block, dense);
        decoder.multiply(dense, 0, width, block, fits);
        for (int i = 0; i < block; i++) {
          ops().addScaled(-1, signals, at + i * stride, fits, i * length, length);
          double residual = ops().norm(fits, i * length, length);
          codes.setDense(first + start + i, dense, i * width, residual, StopReason.CONVERGED);
        }
      }
    }

    @Override
    public long sizeInBytes() {
      return (long) Double.BYTES * (dense.length + fits.length)
          + encoder.sizeInBytes()
          + decoder.sizeInBytes();
    }
  }
}
