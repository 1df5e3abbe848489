package io.sparrow.coding;

import io.sparrow.coding.layers.Layer;
import io.sparrow.linalg.check.Require;
import java.util.Objects;

/**
 * Joint sparse coding: minimises ½‖X − DA‖² plus a {@link Penalty} that drops whole atoms, for all
 * the signals of a group at once. It follows Algorithms 1, 2 and 4 of Miao et al., "Joint Sparse
 * Regularization for Dictionary Learning". An iteration costs the same for any number of signals
 * above the number of atoms. The codes of a group share one {@link StopReason}.
 *
 * <p>Immutable and shared between threads. It allocates as {@link GroupCoder} describes, except
 * that a workspace adds a K × K factor for each of the up to 12 step sizes that it comes to need.
 */
public final class JointCoder extends GroupCoder {
  final Preparation preparation;
  final Layer[] layers;
  final Penalty penalty;
  final double lambda;
  final double tolerance;
  final int maxIterations;

  private JointCoder(Builder builder) {
    super(builder.dictionary);
    preparation = builder.preparation;
    layers = builder.layers;
    penalty = builder.penalty;
    lambda = builder.lambda;
    tolerance = builder.tolerance;
    maxIterations = builder.maxIterations;
  }

  /** Starts the settings, of which λ has no default. */
  public static Builder builder(Dictionary dictionary) {
    return new Builder(dictionary);
  }

  /**
   * Starts the settings of a coder for raw signals, which it sends through a model's preparation
   * and layers. A JSDL model supplies its λ and its penalty too. {@code model.coder()} decodes.
   */
  public static Builder builder(Model model) {
    Builder builder = new Builder(model.dictionary());
    builder.preparation = model.preparation();
    builder.layers = model.layers;
    if (!Double.isNaN(model.lambda)) {
      builder.lambda = model.lambda;
      builder.penalty = model.penalty;
    }
    return builder;
  }

  /** λ, the weight of the penalty. */
  public double lambda() {
    return lambda;
  }

  /** The penalty on the atoms' norms over a group. */
  public Penalty penalty() {
    return penalty;
  }

  /** The bound on the relative primal and dual residuals. */
  public double tolerance() {
    return tolerance;
  }

  /** The cap on a group's ADMM iterations. */
  public int maxIterations() {
    return maxIterations;
  }

  /** Starts new settings from this coder's, over the same dictionary, preparation and layers. */
  public Builder toBuilder() {
    Builder builder = new Builder(dictionary());
    builder.preparation = preparation;
    builder.layers = layers;
    return builder
        .lambda(lambda)
        .penalty(penalty)
        .tolerance(tolerance)
        .maxIterations(maxIterations);
  }

  @Override
  public int dimension() {
    return layers.length == 0 ? super.dimension() : layers[0].dimension();
  }

  @Override
  public int maxEntries() {
    return dictionary().atomCount();
  }

  @Override
  Workspace workspaceFor(int maxSignals) {
    return new JointWorkspace(this, maxSignals);
  }

  /** The settings of a {@link JointCoder}. For one thread. */
  public static final class Builder {
    private final Dictionary dictionary;
    private Preparation preparation = Preparation.none();
    private Layer[] layers = Layer.NONE;
    private Penalty penalty = Penalty.l21Minus2();
    private double lambda = Double.NaN;
    private double tolerance = 1e-8;
    private int maxIterations = 20_000;

    private Builder(Dictionary dictionary) {
      this.dictionary = dictionary;
    }

    /** The weight of the penalty. It is not divided by the number or the length of the signals. */
    public Builder lambda(double lambda) {
      this.lambda = Require.nonNegative("lambda", lambda);
      return this;
    }

    /** The penalty. The default is {@link Penalty#l21Minus2}. */
    public Builder penalty(Penalty penalty) {
      this.penalty = Objects.requireNonNull(penalty, "penalty");
      return this;
    }

    /** The bound on the relative primal and dual residuals. The default is 1e-8. */
    public Builder tolerance(double tolerance) {
      this.tolerance = Require.positive("tolerance", tolerance);
      return this;
    }

    /** The cap on a group's ADMM iterations. The default is 20,000. */
    public Builder maxIterations(int count) {
      maxIterations = Require.atLeast("maxIterations", count, 1);
      return this;
    }

    /** Makes the coder. */
    public JointCoder build() {
      if (Double.isNaN(lambda)) {
        throw Require.failure("lambda", "not set", "a value, which only a JSDL model supplies");
      }
      if (penalty == null) {
        throw Require.failure(
            "penalty", "not set", "one, since a saved model remembers only a built-in penalty");
      }
      return new JointCoder(this);
    }
  }
}
