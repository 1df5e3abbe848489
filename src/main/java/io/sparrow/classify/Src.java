package io.sparrow.classify;

import static io.sparrow.kernel.rows.Vectors.ops;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.Lasso;
import io.sparrow.coding.Model;
import io.sparrow.coding.Preparation;
import io.sparrow.coding.internal.ModelAccess;
import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * Sparse representation based classification, from Wright, Yang, Ganesh, Sastry and Ma, "Robust
 * Face Recognition via Sparse Representation". A signal is coded over the training signals, all at
 * unit norm, and the class whose share of the code leaves the least residual wins.
 *
 * <p>Immutable and shared between threads. Its classifier holds a {@link Dictionary} of all the
 * training signals, and one more copy of them.
 */
public final class Src extends Trainer {
  static final String NAME = "src";

  private static final Preparation UNIT_NORM = Preparation.none().unitNorm();

  private final Function<Dictionary, ? extends Coder> newCoder;

  private Src(Function<Dictionary, ? extends Coder> newCoder) {
    this.newCoder = Objects.requireNonNull(newCoder, "newCoder");
  }

  /** Codes with the lasso at λ = 0.01. */
  public static Src create() {
    return withCoder(atoms -> Lasso.builder(atoms).lambda(0.01).build());
  }

  /** Codes with the coder that the function makes over the training signals. */
  public static Src withCoder(Function<Dictionary, ? extends Coder> newCoder) {
    return new Src(newCoder);
  }

  @Override
  Classifier train(Matrix signals, Labels labels, Parallelism parallelism) {
    Dictionary dictionary = Dictionary.of(UNIT_NORM.apply(signals));
    Coder coder = newCoder.apply(dictionary);
    if (coder.dictionary() != dictionary) {
      throw new IllegalArgumentException(
          "the coder is over other atoms, expected one over the dictionary it is given");
    }
    return new Trained(Model.of(UNIT_NORM, coder), labels);
  }

  static Classifier load(List<String> classes, Archive archive, Object source) throws IOException {
    Model model = ModelAccess.get().load(archive.section("coding/"), source);
    int atoms = model.dictionary().atomCount();
    return new Trained(model, Labels.load(classes, archive, "atom_classes", atoms));
  }

  private static final class Trained extends Classifier {
    private final Labels labels;
    private final double[] atoms;
    private final int[][] members;

    Trained(Model model, Labels labels) {
      super(NAME, labels.classes(), model.dictionary().dimension(), model, null);
      this.labels = labels;
      atoms = model.dictionary().atoms().array();
      members = labels.members();
    }

    @Override
    void save(Archive archive) {
      archive.put("atom_classes", labels.numbers());
      ModelAccess.get().save(model, archive.section("coding/"));
    }

    @Override
    public Workspace newWorkspace() {
      Workspace workspace = new Workspace(this, dimension(), members.length);
      workspace.features = new Features(dimension(), UNIT_NORM, model, false);
      return workspace;
    }

    @Override
    void classify(double[] signals, int offset, int stride, int count, Workspace workspace) {
      double[] residual = workspace.scratch[0];
      double[] closeness = workspace.scratch[1];
      Features features = workspace.features;
      int length = dimension();
      features.compute(signals, offset, stride, count);
      for (int i = 0; i < count; i++) {
        for (int number = 0; number < members.length; number++) {
          Rows.copy(features.prepared, i, residual, 0);
          for (int atom : members[number]) {
            double coefficient = features.values.get(i, atom);
            if (coefficient != 0) {
              ops().addScaled(-coefficient, atoms, atom * length, residual, 0, length);
            }
          }
          closeness[number] = -ops().dot(residual, 0, residual, 0, length);
        }
        workspace.answers[i] = Rows.largest(closeness);
      }
    }
  }
}
