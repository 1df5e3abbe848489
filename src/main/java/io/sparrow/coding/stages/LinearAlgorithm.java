package io.sparrow.coding.stages;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.StopReason;
import io.sparrow.coding.solver.Atoms;
import io.sparrow.coding.solver.BatchSolver;
import io.sparrow.coding.solver.CodeTable;
import io.sparrow.coding.solver.Observed;
import io.sparrow.coding.solver.ScalableAlgorithm;
import io.sparrow.kernel.gemm.Panels;
import io.sparrow.kernel.gemm.Product;
import io.sparrow.kernel.rows.Blocks;
import io.sparrow.linalg.Matrix;

/** The code of x is W·x. */
public final class LinearAlgorithm implements ScalableAlgorithm {
  private static final int BLOCK = 8 * Product.HEIGHT;

  private final Panels transposedEncoder;

  /** Packs W, which has a row per atom. */
  public LinearAlgorithm(Matrix encoder) {
    transposedEncoder = new Panels(encoder.columns(), encoder.rows());
    transposedEncoder.pack(
        1,
        encoder.array(),
        encoder.offset(),
        encoder.stride(),
        true,
        encoder.columns(),
        encoder.rows());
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
    private final Product product = Product.forPackedOperands();
    private final double[] dense;
    private final double[] residuals;

    Solver(Atoms atoms) {
      super(atoms);
      atoms.packedAtoms(); // Made now, so that no request allocates it.
      dense = new double[BLOCK * atoms.count()];
      residuals = new double[BLOCK * atoms.dimension()];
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
        product
            .left(signals, at, stride)
            .right(transposedEncoder)
            .into(dense, 0, width)
            .run(block, width, length, 1, 0);
        Blocks.copy(signals, at, stride, residuals, 0, length, block, length);
        product
            .left(dense, 0, width)
            .right(atoms.packedAtoms())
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
