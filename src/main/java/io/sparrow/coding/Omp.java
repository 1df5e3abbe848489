package io.sparrow.coding;

import io.sparrow.io.internal.Archive;
import io.sparrow.linalg.internal.Require;
import java.io.IOException;

/**
 * Orthogonal matching pursuit: adds the atom most correlated with the residual, refits all
 * coefficients by least squares, and repeats until a limit is reached or no atom helps.
 * Correlations are divided by the atoms' norms, and a tie goes to the lowest index.
 *
 * <p>Immutable and shared between threads. It allocates as {@link Coder} describes.
 */
public final class Omp extends Coder {
  static final String NAME = "omp";

  /** The most atoms in a code, as asked for. */
  final int sparsity;

  /** The bound on the residual norm; negative for none. */
  final double maxResidual;

  private Omp(Builder builder) {
    super(builder.dictionary);
    maxResidual = builder.maxResidual;
    int tenth = Math.max(1, dimension() / 10);
    sparsity = builder.sparsity > 0 ? builder.sparsity : maxResidual < 0 ? tenth : dimension();
    dictionary().gram();
  }

  /** Starts the settings. With neither limit set, a code has d / 10 atoms, and at least one. */
  public static Builder builder(Dictionary dictionary) {
    return new Builder(dictionary);
  }

  @Override
  public int maxEntries() {
    return Math.min(sparsity, Math.min(dimension(), dictionary().atomCount()));
  }

  @Override
  public Workspace newWorkspace() {
    return new OmpWorkspace(this);
  }

  @Override
  void save(Archive archive) {
    archive.put("coder", NAME);
    archive.put("sparsity", sparsity);
    if (maxResidual >= 0) {
      archive.put("max_residual", maxResidual);
    }
  }

  static Omp load(Dictionary dictionary, Archive archive) throws IOException {
    Builder builder = builder(dictionary).sparsity(archive.integer("sparsity"));
    return (archive.has("max_residual")
            ? builder.maxResidual(archive.number("max_residual"))
            : builder)
        .build();
  }

  /** The settings of an {@link Omp}. For one thread. */
  public static final class Builder {
    private final Dictionary dictionary;
    private int sparsity;
    private double maxResidual = -1;

    private Builder(Dictionary dictionary) {
      this.dictionary = dictionary;
    }

    /** Stops at this many atoms. */
    public Builder sparsity(int atoms) {
      sparsity = Require.atLeast("sparsity", atoms, 1);
      return this;
    }

    /** Stops once the Euclidean norm of the residual, not its square, is at most this. */
    public Builder maxResidual(double norm) {
      maxResidual = Require.nonNegative("maxResidual", norm);
      return this;
    }

    /** Makes the coder. */
    public Omp build() {
      return new Omp(this);
    }
  }
}
