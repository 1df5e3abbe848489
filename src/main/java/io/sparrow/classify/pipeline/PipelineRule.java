package io.sparrow.classify.pipeline;

import io.sparrow.classify.rule.BlockCoder;
import io.sparrow.classify.rule.Decider;
import io.sparrow.classify.rule.Rows;
import io.sparrow.classify.rule.Rule;
import io.sparrow.coding.Model;
import io.sparrow.coding.Preparation;
import io.sparrow.coding.format.EmbeddedModel;
import io.sparrow.coding.format.PreparationFormat;
import io.sparrow.io.archive.Archive;
import io.sparrow.learning.Report;
import io.sparrow.linalg.check.Require;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** A trained pipeline: the steps that turn a signal into its code, and a rule on the codes. */
public final class PipelineRule implements Rule {
  private final int dimension;
  private final Preparation preparation;

  /** Null if signals are not coded ahead of the last step. */
  private final Model coding;

  private final boolean unitNormCodes;
  private final Rule last;

  /** Null if no dictionary was learned. */
  private final Report report;

  public PipelineRule(
      int dimension,
      Preparation preparation,
      Model coding,
      boolean unitNormCodes,
      Rule last,
      Report report) {
    Require.equal(
        "the length of a code",
        BlockCoder.length(dimension, preparation, coding),
        last.dimension());
    this.preparation = preparation;
    this.coding = coding;
    this.unitNormCodes = unitNormCodes;
    this.last = last;
    this.dimension = dimension;
    this.report = report;
  }

  @Override
  public String name() {
    return last.name();
  }

  @Override
  public int dimension() {
    return dimension;
  }

  @Override
  public Optional<Model> model() {
    return Optional.ofNullable(coding).or(last::model);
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
  public void describe(Map<String, String> facts) {
    facts.put("pipeline-preparation", preparation.toString());
    facts.put("unit-norm-codes", Boolean.toString(unitNormCodes));
    last.describe(facts);
  }

  @Override
  public void save(Archive archive) {
    last.save(archive);
    Archive section = archive.section("pipeline/");
    section.put("dimension", dimension());
    PreparationFormat.write(preparation, section);
    section.put("unit_norm_codes", unitNormCodes ? 1 : 0);
    if (coding != null) {
      EmbeddedModel.save(coding, section.section("model/"));
    }
  }

  /** Puts the archive's pipeline, if it has one, ahead of its last step. */
  public static Rule load(Rule last, Archive archive, Object source) throws IOException {
    Archive section = archive.section("pipeline/");
    if (!section.has("dimension") && !section.has("unit_norm_codes")) {
      return last;
    }
    boolean coded = section.has("model/kind") || section.has("model/atoms");
    return new PipelineRule(
        section.integer("dimension"),
        PreparationFormat.read(section),
        coded ? EmbeddedModel.load(section.section("model/"), source) : null,
        section.integer("unit_norm_codes") != 0,
        last,
        null);
  }

  @Override
  public Decider newDecider() {
    return new Chain(
        new BlockCoder(dimension, preparation, coding, unitNormCodes), last.newDecider());
  }

  private record Chain(BlockCoder block, Decider last) implements Decider {
    @Override
    public void classify(double[] signals, int offset, int stride, int count, int[] answers) {
      block.compute(signals, offset, stride, count);
      double[] codes = block.values.array();
      int length = block.values.columns();
      for (int i = 0; i < count; i++) {
        if (!Rows.isModerate(codes, i * length, length)) {
          throw new IllegalArgumentException(
              "a signal's code has a norm above 1e150, expected the training set's scale");
        }
      }
      last.classify(codes, 0, length, count, answers);
    }

    @Override
    public long sizeInBytes() {
      return block.sizeInBytes() + last.sizeInBytes();
    }
  }
}
