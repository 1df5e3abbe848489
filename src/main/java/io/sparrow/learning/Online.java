package io.sparrow.learning;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Lasso;
import io.sparrow.coding.Omp;
import io.sparrow.io.internal.Archive;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.internal.Require;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Function;

/**
 * Learns from one mini-batch after another, in memory that does not grow with the data. The method
 * is that of Mairal, Bach, Ponce and Sapiro, "Online Learning for Matrix Factorization and Sparse
 * Coding", with atoms of unit norm.
 *
 * <p>{@link #fit} takes signals that are in memory, and an {@link OnlineState} takes a file or a
 * stream. An iteration is one pass over the signals. Its objective is their mean of ½‖x − Σ
 * a_j·d_j‖², plus λ·Σ|a_j| under the lasso, each signal as it was coded on arrival.
 *
 * <p>Immutable and shared between threads. Each fit allocates a state of its own.
 */
public final class Online extends Learner {
  final int batchSize;
  final double forgetting;
  final boolean nonNegativeAtoms;
  final boolean replaceAtoms;

  private final Function<Dictionary, ? extends Coder> newCoder;
  private final KSvd starter;

  private Online(Builder builder) {
    super(builder);
    batchSize = builder.batchSize;
    forgetting = builder.forgetting;
    nonNegativeAtoms = builder.nonNegativeAtoms;
    replaceAtoms = builder.replaceAtoms;
    newCoder = builder.coder;
    // With no iterations, an alternating learner returns its start.
    KSvd.Builder start = KSvd.builder().iterations(0).sparsity(1).seed(settings.seed());
    if (settings.atoms() > 0) {
      start.atoms(settings.atoms());
    }
    starter =
        (builder.givenStart == null ? start.start(builder.start) : start.start(builder.givenStart))
            .build();
  }

  /** Starts the settings. */
  public static Builder builder() {
    return new Builder();
  }

  /** Learns from the signals in a new random order on each pass. */
  @Override
  public Fit fit(Matrix signals) {
    return newState().fitShuffled(signals);
  }

  /**
   * Begins a run. Its first batch settles the length of a signal, and serves {@link Start#DATA}.
   */
  public OnlineState newState() {
    return new OnlineState(this);
  }

  /**
   * Goes on with a saved run, exactly as if it had never stopped.
   *
   * @throws IllegalArgumentException if the run had another number of atoms, preparation, coder,
   *     batch size, forgetting, or rule for its atoms
   */
  public OnlineState resume(Path file) throws IOException {
    return newState().restore(Archive.read(file));
  }

  /** Like {@link #resume(Path)}. Reads to the end of the stream, and leaves it open. */
  public OnlineState resume(InputStream in) throws IOException {
    return newState().restore(Archive.read(in));
  }

  Matrix firstAtoms(Matrix prepared) {
    Matrix atoms = starter.fit(prepared).model().dictionary().atoms();
    for (int i = 0; nonNegativeAtoms && i < atoms.array().length; i++) {
      atoms.array()[i] = Math.abs(atoms.array()[i]);
    }
    return atoms;
  }

  Coder coderOver(Dictionary dictionary) {
    Coder coder = newCoder.apply(dictionary);
    if (coder.dictionary() != dictionary) {
      throw Require.failure("the coder", "over other atoms", "one over the dictionary it is given");
    }
    return coder;
  }

  /**
   * The settings of an {@link Online}. By default it learns 2·d atoms in 10 passes, with a
   * tolerance of 0. For one thread.
   */
  public static final class Builder extends LearnerBuilder<Builder> {
    private Function<Dictionary, ? extends Coder> coder =
        dictionary -> Lasso.builder(dictionary).build();
    private Start start = Start.DATA;
    private Dictionary givenStart;
    private boolean replaceAtoms = true;
    private boolean nonNegativeAtoms;
    private int batchSize = 512;
    private double forgetting = 4;

    private Builder() {
      super(10, 0);
    }

    @Override
    Builder self() {
      return this;
    }

    /** Codes by the {@link Lasso} with this λ, in place of any earlier {@link #coder}. */
    public Builder lambda(double lambda) {
      Require.nonNegative("lambda", lambda);
      return coder(dictionary -> Lasso.builder(dictionary).lambda(lambda).build());
    }

    /** Codes by {@link Omp} with this many atoms, in place of any earlier {@link #coder}. */
    public Builder sparsity(int atoms) {
      Require.atLeast("sparsity", atoms, 1);
      return coder(dictionary -> Omp.builder(dictionary).sparsity(atoms).build());
    }

    /**
     * Makes the coder, for learning and for the model, over the dictionary that it is given. The
     * default is the {@link Lasso} with its own defaults.
     */
    public Builder coder(Function<Dictionary, ? extends Coder> newCoder) {
      coder = Objects.requireNonNull(newCoder, "newCoder");
      return this;
    }

    /** Where the first atoms come from. The default is {@link Start#DATA}. */
    public Builder start(Start start) {
      this.start = Objects.requireNonNull(start, "start");
      givenStart = null;
      return this;
    }

    /** Starts from these atoms, scaled to unit norm. They also settle how many there are. */
    public Builder start(Dictionary dictionary) {
      givenStart = Objects.requireNonNull(dictionary, "dictionary");
      return this;
    }

    /**
     * Whether an atom that has long gone unused gives way to a badly coded signal. The default is
     * true.
     */
    public Builder replaceAtoms(boolean replace) {
      replaceAtoms = replace;
      return this;
    }

    /**
     * Keeps every value of every atom at 0 or above; the start loses its signs. The signs of the
     * codes are the coder's business. The default is false.
     */
    public Builder nonNegativeAtoms(boolean nonNegative) {
      nonNegativeAtoms = nonNegative;
      return this;
    }

    /** The most signals that are coded between two updates of the atoms. The default is 512. */
    public Builder batchSize(int signals) {
      batchSize = Require.atLeast("batchSize", signals, 1);
      return this;
    }

    /**
     * How fast old signals fade, whose codes came from worse atoms: the t-th signal has a weight of
     * t to this power. With 0 all count alike. The default is 4.
     */
    public Builder forgetting(double power) {
      forgetting = Require.nonNegative("forgetting", power);
      return this;
    }

    @Override
    public Online build() {
      return new Online(this);
    }
  }
}
