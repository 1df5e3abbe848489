package io.sparrow.learning.online;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Codes;
import io.sparrow.coding.Model;
import io.sparrow.coding.Workspace;
import io.sparrow.io.archive.Archive;
import io.sparrow.learning.run.Loss;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * What a step needs of signals that a model has coded. It never changes.
 *
 * @param model a checksum of that model
 * @param loss the sum over the signals
 */
public record CodeSums(
    int model, long count, double loss, CodeMoments moments, WorstSignals worst) {
  private static final String KIND = "online_statistics";
  private static final int BLOCK = 512;

  public static CodeSums of(Model model, Matrix signals) {
    Coder coder = model.lastCoder();
    int dimension = model.coder().dimension();
    new Admission(model.preparation(), dimension)
        .check(
            signals.array(),
            signals.offset(),
            signals.stride(),
            signals.columns(),
            signals.rows(),
            0);
    CodeMoments moments = CodeMoments.zeros(coder.dictionary().atomCount(), coder.dimension());
    WorstSignals worst = WorstSignals.none(coder.dimension());
    Workspace workspace = coder.newWorkspace();
    double[] misfits = new double[BLOCK];
    double loss = 0;
    for (int from = 0; from < signals.rows(); from += BLOCK) {
      Matrix block =
          model.prepare(signals.rowRange(from, from + Math.min(BLOCK, signals.rows() - from)));
      Codes codes = coder.newCodes(block.rows());
      coder.encodeInto(block, workspace, codes);
      moments.add(1, block, codes, block.rows());
      for (int signal = 0; signal < block.rows(); signal++) {
        loss += Loss.of(coder, codes, signal);
        misfits[signal] = codes.residualNorm(signal);
      }
      worst = worst.with(block, misfits);
    }
    return new CodeSums(checksum(model), signals.rows(), loss, moments, worst);
  }

  /** Of the saved bytes, so that a copy in another process has the same. */
  private static int checksum(Model model) {
    return Arrays.hashCode(ModelBytes.of(model.withHeadings(List.of())));
  }

  public CodeSums plus(CodeSums other) {
    if (model != other.model) {
      throw Require.failure("the other statistics' model", "another", "the same as that of these");
    }
    CodeMoments sum = moments.copy();
    sum.add(1, other.moments);
    return new CodeSums(
        model,
        count + other.count,
        loss + other.loss,
        sum,
        worst.with(other.worst.signals(), other.worst.misfits()));
  }

  void requireFrom(Model present) {
    if (model != checksum(present)) {
      throw Require.failure(
          "the statistics' model", "another", "the run's model since its last update");
    }
  }

  public Archive toArchive() {
    Archive archive = Archive.create(KIND);
    archive.put("model_checksum", model);
    archive.put("count", count);
    archive.put("loss", loss);
    moments.save(archive);
    archive.put("worst_signals", worst.signals());
    archive.put("worst_misfits", worst.misfits());
    return archive;
  }

  public static CodeSums from(Archive archive) throws IOException {
    if (!archive.kind().equals(KIND)) {
      throw new IOException("the stream: its kind is " + archive.kind() + ", expected " + KIND);
    }
    try {
      Matrix shape = archive.matrix("signal_products");
      long count = (long) Require.nonNegative("count", archive.number("count"));
      double[] misfits = archive.doubles("worst_misfits");
      Require.atLeast("the number of worst signals", misfits.length, Long.signum(count));
      return new CodeSums(
          archive.integer("model_checksum"),
          count,
          Require.nonNegative("loss", archive.number("loss")),
          CodeMoments.load(archive, shape.rows(), shape.columns()),
          new WorstSignals(
              SavedMatrix.read(archive, "worst_signals", misfits.length, shape.columns()),
              misfits));
    } catch (IllegalArgumentException e) {
      throw new IOException("the stream: the statistics are not valid: " + e.getMessage(), e);
    }
  }
}
