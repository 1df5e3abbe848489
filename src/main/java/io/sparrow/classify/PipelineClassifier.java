package io.sparrow.classify;

import io.sparrow.coding.Model;
import io.sparrow.coding.Preparation;
import io.sparrow.coding.internal.ModelAccess;
import io.sparrow.io.archive.Archive;
import io.sparrow.learning.Report;
import io.sparrow.linalg.check.Require;
import java.io.IOException;
import java.util.Map;

/** A trained {@link Pipeline}. */
final class PipelineClassifier extends Classifier {
  private final Preparation preparation;

  /** Null if signals are not coded ahead of the last step. */
  private final Model coding;

  private final boolean unitNormCodes;
  private final Classifier last;

  PipelineClassifier(
      int dimension,
      Preparation preparation,
      Model coding,
      boolean unitNormCodes,
      Classifier last,
      Report report) {
    super(
        last.name,
        last.classes(),
        dimension,
        coding == null ? last.model : coding,
        report == null ? last.report : report);
    Require.equal(
        "the length of a code", Features.length(dimension, preparation, coding), last.dimension());
    this.preparation = preparation;
    this.coding = coding;
    this.unitNormCodes = unitNormCodes;
    this.last = last;
  }

  @Override
  public boolean converged() {
    return last.converged();
  }

  @Override
  void describe(Map<String, String> facts) {
    facts.put("pipeline-preparation", preparation.toString());
    facts.put("unit-norm-codes", Boolean.toString(unitNormCodes));
    last.describe(facts);
  }

  @Override
  void save(Archive archive) {
    last.save(archive);
    Archive section = archive.section("pipeline/");
    section.put("dimension", dimension());
    ModelAccess.get().savePreparation(preparation, section);
    section.put("unit_norm_codes", unitNormCodes ? 1 : 0);
    if (coding != null) {
      ModelAccess.get().save(coding, section.section("model/"));
    }
  }

  /** Puts the archive's pipeline, if it has one, ahead of its last step. */
  static Classifier load(Classifier last, Archive archive, Object source) throws IOException {
    Archive section = archive.section("pipeline/");
    if (!section.has("dimension") && !section.has("unit_norm_codes")) {
      return last;
    }
    boolean coded = section.has("model/kind") || section.has("model/atoms");
    return new PipelineClassifier(
        section.integer("dimension"),
        ModelAccess.get().loadPreparation(section),
        coded ? ModelAccess.get().load(section.section("model/"), source) : null,
        section.integer("unit_norm_codes") != 0,
        last,
        null);
  }

  @Override
  public Workspace newWorkspace() {
    Workspace workspace = new Workspace(this);
    workspace.features = new Features(dimension(), preparation, coding, unitNormCodes);
    workspace.inner = last.newWorkspace();
    return workspace;
  }

  @Override
  void classify(double[] signals, int offset, int stride, int count, Workspace workspace) {
    workspace.features.compute(signals, offset, stride, count);
    double[] codes = workspace.features.values.array();
    int length = last.dimension();
    for (int i = 0; i < count; i++) {
      if (!Trainer.isModerate(codes, i * length, length)) {
        throw new IllegalArgumentException(
            "a signal's code has a norm above 1e150, expected the training set's scale");
      }
    }
    last.classify(codes, 0, length, count, workspace.inner);
    System.arraycopy(workspace.inner.answers, 0, workspace.answers, 0, count);
  }
}
