package io.sparrow.learning;

import static io.sparrow.linalg.Transpose.NO;
import static io.sparrow.linalg.Transpose.YES;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Codes;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Lasso;
import io.sparrow.coding.Penalty;
import io.sparrow.coding.StopReason;
import io.sparrow.linalg.Gemm;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The last layer of deep dictionary learning: the lasso in turn with the dual update. An iteration
 * is one pass over the signals, of which it keeps only AAᵀ and AXᵀ.
 */
final class LassoLayer implements LastLayer {
  private final Consumer<Consumer<Matrix>> passes;
  private final Parallelism parallelism;
  private final BooleanSupplier stop;
  private final Gemm gemm;
  private double lambda;
  private Pass last;

  /** {@code passes} gives every block of signals to its argument, each time that it is called. */
  LassoLayer(
      Consumer<Consumer<Matrix>> passes, Matrix start, Parallelism threads, BooleanSupplier stop) {
    this.passes = passes;
    this.stop = stop;
    parallelism = threads;
    gemm = new Gemm(threads);
    last = new Pass(start);
  }

  @Override
  public void begin(double newLambda) {
    lambda = newLambda;
    last = new Pass(last.atoms).run();
  }

  @Override
  public double iterate() {
    Matrix atoms = last.atoms.copy();
    DualUpdate.update(gemm, last.products, last.targets, atoms);
    Pass next = new Pass(atoms).run();
    last = next.whole && next.objective <= last.objective ? next : last;
    return last.objective;
  }

  @Override
  public boolean finish() {
    return last.whole && last.converged;
  }

  @Override
  public double objective() {
    return last.objective;
  }

  @Override
  public int[] survivors() {
    return IntStream.range(0, last.atoms.rows()).filter(j -> last.products.get(j, j) > 0).toArray();
  }

  @Override
  public double largestLambda() {
    double[] largest = {0};
    double infinite = Double.POSITIVE_INFINITY;
    passes.accept(
        block -> {
          Matrix correlations = gemm.multiply(block, NO, last.atoms, YES);
          largest[0] = Math.max(largest[0], Penalty.norm(correlations, infinite, infinite));
        });
    return largest[0];
  }

  @Override
  public Coder coder(Spectrum spectrum) {
    return lasso(last.atoms.selectRows(survivors()));
  }

  private Coder lasso(Matrix atoms) {
    return Lasso.builder(Dictionary.of(atoms)).lambda(lambda).build();
  }

  /** What coding all signals over some atoms gave. */
  private final class Pass {
    final Matrix atoms;
    final Matrix products;
    final Matrix targets;
    double objective;
    boolean whole = true;
    boolean converged = true;

    Pass(Matrix atoms) {
      this.atoms = atoms;
      products = Matrix.zeros(atoms.rows(), atoms.rows());
      targets = Matrix.zeros(atoms.rows(), atoms.columns());
    }

    Pass run() {
      Coder coder = lasso(atoms);
      passes.accept(
          block -> {
            // A model needs the codes of one block at least.
            whole &= objective == 0 || !stop.getAsBoolean();
            if (whole) {
              add(block, coder.encode(block, parallelism));
            }
          });
      return this;
    }

    private void add(Matrix block, Codes codes) {
      Matrix dense = codes.toDense();
      gemm.rankUpdateInto(1, dense, YES, 1, products);
      gemm.multiplyInto(1, dense, YES, block, NO, 1, targets);
      for (int signal = 0; signal < codes.count(); signal++) {
        converged &= codes.stopReason(signal) != StopReason.ITERATION_CAP;
        objective += codes.residualNorm(signal) * codes.residualNorm(signal) / 2;
        for (int entry = 0; entry < codes.size(signal); entry++) {
          objective += lambda * Math.abs(codes.value(signal, entry));
        }
      }
    }
  }
}
