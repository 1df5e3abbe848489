package io.sparrow.learning.alternating;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.kernel.gemm.Product;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.parallel.PerWorker;
import java.util.Arrays;

/**
 * The SimCO paper's f(D) = min ‖X − DA‖² + μ‖A‖², over the free atoms' coefficients on a fixed
 * support, and its gradient.
 */
public final class SupportObjective implements Factorisation.Pass {
  private static final long GRAM_BYTES = 32 << 20;

  /** After {@link #differentiate}: per atom, the sum of its squared coefficients. */
  final double[] energies;

  private final Factorisation state;
  private final double[] atoms;
  private final PerWorker<RidgeBatch> batches;

  /** The first part sums into the gradient itself, which spares a large dictionary a copy. */
  private final double[][] partPulls;

  private final double[][] partEnergies;
  private final double[] gram;
  private final Product product;

  private double mu;
  private double[] values;
  private boolean differentiating;

  public SupportObjective(Factorisation state) {
    this.state = state;
    atoms = state.atoms;
    int atomCount = state.atomCount;
    energies = new double[atomCount];
    partPulls = new double[state.parts][];
    for (int part = 1; part < state.parts; part++) {
      partPulls[part] = new double[state.atoms.length];
    }
    partEnergies = new double[state.parts][atomCount];
    long entries = (long) atomCount * atomCount;
    boolean gramPays =
        state.mask == null && entries <= 64L * state.count && Double.BYTES * entries <= GRAM_BYTES;
    gram = gramPays ? new double[(int) entries] : null;
    product = gramPays ? new Product(state.dimension, atomCount) : null;
    batches = new PerWorker<>(state.parallelism, () -> new RidgeBatch(state, gram));
  }

  /** Returns the gradient at the present atoms in a new matrix, and changes no coefficient. */
  public Matrix gradient(double weight) {
    Matrix gradient = Matrix.zeros(state.atomCount, state.dimension);
    differentiate(weight, state.values.clone(), gradient.array());
    return gradient;
  }

  /** Returns f at the present atoms, and writes the coefficients that attain it. */
  double evaluate(double weight, double[] coefficients) {
    return solve(weight, coefficients, false);
  }

  /** Like {@link #evaluate}, and writes the gradient of Eqs. 7 and 12. */
  double differentiate(double weight, double[] coefficients, double[] gradient) {
    partPulls[0] = gradient;
    double objective = solve(weight, coefficients, true);
    ops().scale(-2, gradient, 0, gradient, 0, gradient.length);
    System.arraycopy(partEnergies[0], 0, energies, 0, energies.length);
    for (int part = 1; part < state.parts; part++) {
      ops().addScaled(-2, partPulls[part], 0, gradient, 0, gradient.length);
      ops().addScaled(1, partEnergies[part], 0, energies, 0, energies.length);
    }
    for (int at = 0; at < gradient.length; at += state.dimension) {
      double radial = ops().dot(atoms, at, gradient, at, state.dimension);
      ops().addScaled(-radial, atoms, at, gradient, at, state.dimension);
    }
    return objective;
  }

  private double solve(double mu, double[] values, boolean differentiating) {
    this.mu = mu;
    this.values = values;
    this.differentiating = differentiating;
    if (gram != null) {
      product
          .left(atoms, 0, state.dimension)
          .right(atoms, 0, state.dimension, true)
          .into(gram, 0, state.atomCount)
          .run(state.atomCount, state.atomCount, state.dimension, 1, 0);
    }
    return state.sum(this);
  }

  /** Solves for the coefficients of one part. */
  @Override
  public double run(int worker, int part, int from, int to) {
    if (differentiating) {
      Arrays.fill(partPulls[part], 0);
      Arrays.fill(partEnergies[part], 0);
    }
    return batches
        .get(worker)
        .solve(
            atoms,
            mu,
            from,
            to,
            values,
            differentiating ? partPulls[part] : null,
            partEnergies[part]);
  }
}
