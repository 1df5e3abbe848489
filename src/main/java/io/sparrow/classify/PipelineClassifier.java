package io.sparrow.classify;

import io.sparrow.coding.Model;
import io.sparrow.coding.internal.ModelAccess;
import io.sparrow.io.internal.Archive;
import io.sparrow.learning.Report;
import io.sparrow.linalg.internal.Require;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** A trained {@link Pipeline}. */
final class PipelineClassifier extends Classifier {
  private final Stages stages;
  private final Classifier last;
  private final Report report;

  PipelineClassifier(Stages stages, Classifier last, Report report) {
    super(last.classes(), stages.dimension);
    Require.equal("the length of a code", stages.codeLength(), last.dimension());
    this.stages = stages;
    this.last = last;
    this.report = report;
  }

  @Override
  public Optional<Model> model() {
    return Optional.ofNullable(stages.model).or(last::model);
  }

  @Override
  public Optional<Report> report() {
    return Optional.ofNullable(report).or(last::report);
  }

  @Override
  public boolean converged() {
    return last.converged();
  }

  @Override
  void describe(Map<String, String> facts) {
    facts.put("pipeline-preparation", stages.preparation.toString());
    facts.put("unit-norm-codes", Boolean.toString(stages.unitNormCodes));
    last.describe(facts);
  }

  @Override
  void save(Archive archive) {
    last.save(archive);
    Archive section = archive.section("pipeline/");
    section.put("dimension", dimension());
    ModelAccess.get().savePreparation(stages.preparation, section);
    section.put("unit_norm_codes", stages.unitNormCodes ? 1 : 0);
    if (stages.model != null) {
      ModelAccess.get().save(stages.model, section.section("model/"));
    }
  }

  /** Puts the archive's pipeline, if it has one, ahead of its last step. */
  static Classifier load(Classifier last, Archive archive, Object source) throws IOException {
    Archive section = archive.section("pipeline/");
    if (!section.has("dimension") && !section.has("unit_norm_codes")) {
      return last;
    }
    boolean coded = section.has("model/kind") || section.has("model/atoms");
    Stages stages =
        new Stages(
            section.integer("dimension"),
            ModelAccess.get().loadPreparation(section),
            coded ? ModelAccess.get().load(section.section("model/"), source) : null,
            section.integer("unit_norm_codes") != 0);
    return new PipelineClassifier(stages, last, null);
  }

  @Override
  public Workspace newWorkspace() {
    Features features = stages.newFeatures();
    Workspace inner = last.newWorkspace();
    return new Workspace(this) {
      @Override
      void classify(double[] signals, int offset, int stride, int count, int[] answers, int first) {
        features.compute(signals, offset, stride, count);
        double[] codes = features.values.array();
        int length = last.dimension();
        for (int i = 0; i < count; i++) {
          Trainer.checkSignal(first + i, codes, i * length, length);
        }
        inner.classify(codes, 0, length, count, answers, first);
      }

      @Override
      public long sizeInBytes() {
        return features.sizeInBytes() + inner.sizeInBytes();
      }
    };
  }
}
