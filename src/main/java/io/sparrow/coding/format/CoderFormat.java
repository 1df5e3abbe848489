package io.sparrow.coding.format;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.GreedyBuilder;
import io.sparrow.coding.GreedyCoder;
import io.sparrow.coding.Lasso;
import io.sparrow.coding.LinearEncoder;
import io.sparrow.coding.Omp;
import io.sparrow.coding.Ormp;
import io.sparrow.coding.SubspacePursuit;
import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.FloatMatrix;
import io.sparrow.linalg.Precision;
import io.sparrow.linalg.check.Require;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The registry of coders that a file can hold, and the entries of each one's settings. */
public final class CoderFormat {
  /** The entries that {@link #describe} shows, in order. */
  private static final List<String> SHOWN =
      List.of(
          "sparsity",
          "max_residual",
          "max_rms_residual",
          "lambda",
          "max_l1",
          "simplex",
          "ridge",
          "l1_share",
          "non_negative",
          "max_iterations",
          "admm_tolerance");

  private CoderFormat() {}

  static void write(Coder coder, Archive archive) {
    archive.put("coder", coder instanceof Lasso lasso ? LassoFormat.name(lasso) : coder.name());
    if (coder instanceof GreedyCoder greedy) {
      writeGreedy(greedy, archive);
    } else if (coder instanceof Lasso lasso) {
      LassoFormat.write(lasso, archive);
    } else if (coder instanceof LinearEncoder linear) {
      if (coder.dictionary().precision() == Precision.SINGLE) {
        archive.put("encoder", FloatMatrix.copyOf(linear.encoder()));
      } else {
        archive.put("encoder", linear.encoder());
      }
    } else {
      throw new AssertionError("no format for " + coder);
    }
  }

  static Coder read(Dictionary dictionary, Archive archive) throws IOException {
    String name = archive.text("coder");
    return switch (name) {
      case "omp" -> readOmp(dictionary, archive);
      case "ormp" -> readLimits(Ormp.builder(dictionary), archive).build();
      case "sp" -> readLimits(SubspacePursuit.builder(dictionary), archive).build();
      case "lasso", LassoFormat.EXTENDED -> LassoFormat.read(dictionary, archive);
      case "linear" -> LinearEncoder.of(dictionary, archive.matrix("encoder"));
      default -> throw Require.failure("the coder", name, "one that this version knows");
    };
  }

  /** A coder with another's settings, which the format knows all of, over atoms of its shape. */
  public static Coder over(Dictionary dictionary, Coder coder) {
    Archive saved = Archive.create("settings");
    write(coder, saved);
    try {
      return read(dictionary, saved);
    } catch (IOException e) {
      throw new AssertionError("the entries were just written", e);
    }
  }

  /** Reads back what would be saved, so that the facts and the file agree. */
  static void describe(Coder coder, Map<String, String> facts) {
    Archive saved = Archive.create("settings");
    write(coder, saved);
    facts.put("coder", coder.name());
    try {
      for (String name : SHOWN) {
        if (saved.has(name)) {
          double value = saved.number(name);
          facts.put(
              name.replace('_', '-'),
              value == (int) value ? Integer.toString((int) value) : Double.toString(value));
        }
      }
    } catch (IOException e) {
      throw new AssertionError(e);
    }
    if (coder instanceof Lasso lasso) {
      lasso.weights().ifPresent(weights -> facts.put("weighted", "1"));
      lasso
          .groups()
          .ifPresent(labels -> facts.put("groups", "" + Arrays.stream(labels).distinct().count()));
    }
    if (saved.has("admm_tolerance")) {
      facts.put("solver", "admm");
    }
  }

  private static void writeGreedy(GreedyCoder coder, Archive archive) {
    archive.put("sparsity", coder.sparsity());
    coder.maxResidual().ifPresent(norm -> archive.put("max_residual", norm));
    coder.maxRmsResidual().ifPresent(rms -> archive.put("max_rms_residual", rms));
    if (coder instanceof Omp omp && omp.isNonNegative()) {
      archive.put("non_negative", 1);
    }
  }

  private static Omp readOmp(Dictionary dictionary, Archive archive) throws IOException {
    boolean nonNegative = archive.has("non_negative") && archive.integer("non_negative") != 0;
    return readLimits(Omp.builder(dictionary), archive).nonNegative(nonNegative).build();
  }

  private static <B extends GreedyBuilder<B>> B readLimits(B builder, Archive archive)
      throws IOException {
    if (archive.has("max_residual")) {
      builder.maxResidual(archive.number("max_residual"));
    }
    if (archive.has("max_rms_residual")) {
      builder.maxRmsResidual(archive.number("max_rms_residual"));
    }
    return builder.sparsity(archive.integer("sparsity"));
  }
}
