package io.sparrow.classify.pipeline;

import static io.sparrow.classify.rule.Rows.BLOCK;

import io.sparrow.classify.patches.Motion;
import io.sparrow.classify.patches.PatchMap;
import io.sparrow.classify.rule.BlockCoder;
import io.sparrow.classify.rule.RowSupply;
import io.sparrow.classify.rule.Rows;
import io.sparrow.coding.Model;
import io.sparrow.coding.Preparation;
import io.sparrow.coding.format.EmbeddedModel;
import io.sparrow.coding.format.PreparationFormat;
import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.io.IOException;
import java.util.List;

/**
 * What turns a signal into what a pipeline's last step sees: a preparation, patch features, and a
 * model that codes. The last two may be null.
 */
public record Steps(
    int dimension,
    Preparation preparation,
    PatchMap features,
    Model coding,
    boolean unitNormCodes) {
  /** The number of values that come of a signal. Refuses steps that do not fit each other. */
  public int length() {
    if (features == null) {
      return BlockCoder.length(dimension, preparation, coding);
    }
    features.layout().checkLength(BlockCoder.length(dimension, preparation, null));
    return BlockCoder.length(features.length(), Preparation.none(), coding);
  }

  public Steps withCoding(Model model, boolean unitNorm) {
    return new Steps(dimension, preparation, features, model, unitNorm);
  }

  /** What comes of each signal and then of its moved copies, signal after signal. */
  public RowSupply over(Matrix signals, List<Motion> motions) {
    int rows = Require.arrayLength(signals.rows(), 1 + motions.size());
    return new RowSupply(rows, length(), () -> newReader(signals, motions));
  }

  private RowSupply.Reader newReader(Matrix signals, List<Motion> motions) {
    Runner runner = new Runner();
    double[] block = new double[Require.arrayLength(BLOCK, dimension)];
    return (first, count) -> {
      for (int i = 0; i < count; i++) {
        int row = (first + i) / (1 + motions.size());
        int copy = (first + i) % (1 + motions.size());
        if (copy == 0) {
          Rows.copy(signals, row, block, i);
        } else {
          motions.get(copy - 1).apply(signals.array(), signals.rowStart(row), block, i * dimension);
        }
      }
      return runner.run(block, 0, dimension, count).rowRange(0, count);
    };
  }

  void save(Archive archive) {
    archive.put("dimension", dimension);
    PreparationFormat.write(preparation, archive);
    archive.put("unit_norm_codes", unitNormCodes ? 1 : 0);
    if (features != null) {
      features.save(archive.section("features/"));
    }
    if (coding != null) {
      EmbeddedModel.save(coding, archive.section("model/"));
    }
  }

  static Steps load(Archive archive, Object source) throws IOException {
    boolean mapped = archive.has("features/height") || archive.has("features/width");
    boolean coded = archive.has("model/kind") || archive.has("model/atoms");
    return new Steps(
        archive.integer("dimension"),
        PreparationFormat.read(archive),
        mapped ? PatchMap.load(archive.section("features/"), source) : null,
        coded ? EmbeddedModel.load(archive.section("model/"), source) : null,
        archive.integer("unit_norm_codes") != 0);
  }

  /** Takes blocks of signals through the steps. For one thread. */
  final class Runner {
    /** Both null without patch features, where the coder prepares the signals itself. */
    private final BlockCoder preparer =
        features == null ? null : new BlockCoder(dimension, preparation, null, false);

    private final PatchMap.Extractor extractor = features == null ? null : features.newExtractor();

    private final BlockCoder coder =
        features == null
            ? new BlockCoder(dimension, preparation, coding, unitNormCodes)
            : new BlockCoder(features.length(), Preparation.none(), coding, unitNormCodes);

    /** Returns a matrix whose first rows hold the results, until the next call. */
    Matrix run(double[] signals, int offset, int stride, int count) {
      if (features == null) {
        coder.compute(signals, offset, stride, count);
        return coder.values;
      }
      preparer.compute(signals, offset, stride, count);
      double[] images = preparer.values.array();
      for (int i = 0; i < count; i++) {
        Rows.checkCode(images, i * dimension, dimension);
        extractor.extract(images, i * dimension, coder.prepared.array(), i * features.length());
      }
      coder.computeInPlace(count);
      return coder.values;
    }

    long sizeInBytes() {
      return coder.sizeInBytes()
          + (features == null ? 0 : preparer.sizeInBytes() + extractor.sizeInBytes());
    }
  }
}
