package io.sparrow.coding;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.kernel.gemm.Product;
import io.sparrow.kernel.pursuit.AtomScoreKernels;
import io.sparrow.kernel.pursuit.Pursuit;
import io.sparrow.linalg.check.Require;
import java.util.Arrays;
import java.util.OptionalDouble;

/**
 * Simultaneous OMP: gives all signals of a group the same atoms. It adds the atom with the largest
 * sum of squared correlations with their residuals, and refits each signal by least squares. A
 * bound on the residual is met when every signal meets it. A group of one gets {@link Omp}'s code.
 *
 * <p>Immutable and shared between threads. It allocates as {@link GroupCoder} describes.
 */
public final class SimultaneousOmp extends GroupCoder {
  private static final int BLOCK = 48;

  private final int sparsity;

  /** Negative for no bound. */
  private final double maxResidual;

  private final double normBound;
  private final double rmsBound;

  private SimultaneousOmp(Builder builder) {
    super(builder.dictionary);
    sparsity = builder.atomLimit();
    normBound = builder.maxResidual;
    rmsBound = builder.maxRmsResidual;
    maxResidual = Math.max(builder.maxResidual, builder.maxRmsResidual * Math.sqrt(dimension()));
  }

  /** Starts the settings. With no limit set, a code has d / 10 atoms, and at least one. */
  public static Builder builder(Dictionary dictionary) {
    return new Builder(dictionary);
  }

  /** The most atoms in a code, as asked for or by default. */
  public int sparsity() {
    return sparsity;
  }

  /** The bound on the Euclidean norm of the residual, if there is one. */
  public OptionalDouble maxResidual() {
    return normBound < 0 ? OptionalDouble.empty() : OptionalDouble.of(normBound);
  }

  /** The bound on the root mean square of the residual, if there is one. */
  public OptionalDouble maxRmsResidual() {
    return rmsBound < 0 ? OptionalDouble.empty() : OptionalDouble.of(rmsBound);
  }

  /** Starts new settings from this coder's, over the same dictionary. */
  public Builder toBuilder() {
    return builder(dictionary()).limits(sparsity(), maxResidual(), maxRmsResidual());
  }

  @Override
  public int maxEntries() {
    return Math.min(sparsity, Math.min(dimension(), dictionary().atomCount()));
  }

  @Override
  Workspace workspaceFor(int maxSignals) {
    return new Scratch(maxSignals);
  }

  private final class Scratch extends Workspace {
    private final int length = dimension();
    private final int width = dictionary().paddedCount;
    private final Basis basis = new Basis(dictionary(), maxEntries());
    private final Product product = Product.forPackedOperands();
    private final double[] scores = new double[width];
    private final double[] correlations;

    /** All scaled by one power of two, which takes the largest signal to a norm near 1. */
    private final double[] residuals;

    Scratch(int maxSignals) {
      super(SimultaneousOmp.this);
      correlations = new double[Math.min(BLOCK, maxSignals) * width];
      residuals = new double[Require.arrayLength(maxSignals, length)];
    }

    @Override
    void code(
        double[] signals, int offset, int stride, int count, Mask mask, Codes codes, int first) {
      double scale = Basis.scaleFor(largestNorm(signals, offset, stride, count));
      for (int i = 0; i < count; i++) {
        ops().scale(scale, signals, offset + i * stride, residuals, i * length, length);
      }
      basis.load(residuals, 0, null, 0);
      basis.keepFirst(0);
      StopReason reason = pursue(count, scale);
      for (int i = 0; i < count; i++) {
        basis.load(signals, offset + i * stride, null, i);
        basis.keepFirst(basis.size);
        basis.finish(codes, i, reason);
      }
    }

    private StopReason pursue(int count, double scale) {
      while (maxResidual < 0 || largestNorm(residuals, 0, length, count) > maxResidual * scale) {
        if (basis.size == sparsity) {
          return StopReason.SPARSITY;
        }
        int atom = strongestAtom(count);
        if (Math.sqrt(scores[atom] / count) <= Basis.NEGLIGIBLE || !basis.add(atom)) {
          return StopReason.CONVERGED;
        }
        for (int at = 0; at < count * length; at += length) {
          double component = ops().dot(basis.directions, basis.newestAt(), residuals, at, length);
          ops().addScaled(-component, basis.directions, basis.newestAt(), residuals, at, length);
        }
      }
      return StopReason.RESIDUAL;
    }

    private int strongestAtom(int count) {
      Arrays.fill(scores, 0);
      for (int start = 0; start < count; start += BLOCK) {
        int block = Math.min(BLOCK, count - start);
        dictionary().correlate(residuals, start * length, length, block, correlations, product);
        for (int at = 0; at < block * width; at += width) {
          AtomScoreKernels.ops()
              .addProducts(1, correlations, at, correlations, at, scores, 0, width);
        }
      }
      return Pursuit.ops().strongest(scores, 0, width);
    }

    private double largestNorm(double[] rows, int offset, int stride, int count) {
      double largest = 0;
      for (int i = 0; i < count; i++) {
        largest = Math.max(largest, ops().norm(rows, offset + i * stride, length));
      }
      return largest;
    }

    @Override
    public long sizeInBytes() {
      long doubles = (long) residuals.length + correlations.length + scores.length;
      return Double.BYTES * doubles + basis.sizeInBytes() + product.sizeInBytes();
    }
  }

  /** The settings of a {@link SimultaneousOmp}. For one thread. */
  public static final class Builder extends GreedyBuilder<Builder> {
    private Builder(Dictionary dictionary) {
      super(dictionary);
    }

    /** Makes the coder. */
    public SimultaneousOmp build() {
      return new SimultaneousOmp(this);
    }
  }
}
