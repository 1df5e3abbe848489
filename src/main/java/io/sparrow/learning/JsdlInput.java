package io.sparrow.learning;

import io.sparrow.coding.Activation;
import io.sparrow.coding.Preparation;
import io.sparrow.coding.internal.Layer;
import io.sparrow.io.MatrixReader;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.internal.Require;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

/**
 * The signals as the last layer sees them. Making one solves the unpenalised layers of Algorithm 3,
 * each by the leading singular vectors of its input.
 */
final class JsdlInput {
  private static final int BLOCK = 1024;

  /** A pass that is cut short still reads this many signals, so that there is a model. */
  private static final int LEAST_SIGNALS = 4096;

  /** Training values stay within this share of a layer's range, where tanh is still a curve. */
  private static final double FILL = 0.95;

  /** Opens the raw signals and lends them, with their length, to a reader of blocks. */
  private interface Raw {
    void lend(Reading reading);
  }

  private interface Reading {
    void read(int dimension, ToIntFunction<Matrix> source);
  }

  /** The whole fit's time budget and cancellation. */
  final Progress clock;

  final List<Layer> layers = new ArrayList<>();
  Preparation preparation;

  /** Rows with the same products between columns as the signals. */
  Matrix rows;

  Spectrum spectrum;

  /** No signal is longer than this. */
  double radius;

  private final Jsdl jsdl;
  private final Raw raw;
  private Summary first;
  private boolean inMemory;

  private JsdlInput(Jsdl jsdl, Raw raw) {
    this.jsdl = jsdl;
    this.raw = raw;
    clock = new Progress(jsdl.settings);
  }

  static JsdlInput of(Jsdl jsdl, Summary summary) {
    if (jsdl.needsSignals()) {
      throw new IllegalArgumentException(
          "a summary serves only linear layers under a joint penalty; pass the signals instead");
    }
    if (!jsdl.settings.preparation().isNone()) {
      summary.requirePreparation("preparation", jsdl.settings.preparation());
    }
    return new JsdlInput(jsdl, null).solveLayers(summary);
  }

  static JsdlInput of(Jsdl jsdl, Matrix signals) {
    JsdlInput input =
        new JsdlInput(jsdl, reading -> reading.read(signals.columns(), Summariser.rowsOf(signals)));
    input.inMemory = true;
    return input.solveLayers(input.summarise());
  }

  static JsdlInput of(Jsdl jsdl, Jsdl.Source source) {
    Raw raw =
        reading -> {
          try (MatrixReader reader = source.open()) {
            reading.read(reader.columns(), Summary.Builder.rowsOf(reader));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    JsdlInput input = new JsdlInput(jsdl, raw);
    return input.solveLayers(input.summarise());
  }

  private Summary summarise() {
    boolean sampled = jsdl.startFromData || jsdl.lasso;
    Summary.Builder builder =
        summaryBuilder()
            .preparation(jsdl.settings.preparation())
            .sampleSize(sampled ? Math.max(Summary.SAMPLE_SIZE, jsdl.settings.atoms()) : 0);
    raw.lend((dimension, source) -> builder.add(dimension, untilCutShort(source)));
    return builder.build();
  }

  private Summary.Builder summaryBuilder() {
    return Summary.builder().parallelism(jsdl.settings.parallelism()).sampleSize(0);
  }

  private ToIntFunction<Matrix> untilCutShort(ToIntFunction<Matrix> source) {
    long[] count = {0};
    return block -> {
      boolean enough = count[0] >= Math.max(LEAST_SIGNALS, 2L * block.columns());
      int read = enough && clock.isCutShort() ? 0 : source.applyAsInt(block);
      count[0] += read;
      return read;
    };
  }

  private JsdlInput solveLayers(Summary summary) {
    if (summary.count() == 0) {
      throw Require.failure("the number of signals", 0, "at least 1");
    }
    first = summary;
    preparation = summary.preparation();
    take(summary);
    for (int width : jsdl.hiddenWidths) {
      if (width > spectrum.rank()) {
        throw Require.failure(
            "the width of layer " + (layers.size() + 1),
            width,
            "at most " + spectrum.rank() + ", the rank of its input");
      }
      layers.add(new Layer(spectrum.vectors().rowRange(0, width), jsdl.activation, radius / FILL));
      if (jsdl.activation == Activation.LINEAR) {
        spectrum = spectrum.projected(width);
        rows = spectrum.rows();
      } else {
        Summary.Builder next = summaryBuilder();
        forEachBlock(next::add);
        take(next.build());
      }
    }
    return this;
  }

  private void take(Summary summary) {
    rows = summary.rows;
    radius = summary.radius;
    if (radius == 0) {
      throw new IllegalArgumentException(
          "every signal is zero"
              + (preparation.isNone() ? "" : " once prepared (" + preparation + ")")
              + ", expected some other values to learn from");
    }
    // The objective is a sum of squares, and the dictionary update squares their inverses.
    if (radius < 1e-100 || radius > 1e100) {
      throw Require.failure("the largest norm of a signal", radius, "1e-100 to 1e100; scale them");
    }
    spectrum = summary.spectrum();
  }

  /** The summary's sample, which must have had room for {@code wanted} signals. */
  Matrix sample(int wanted) {
    Matrix sample = first.sample.rows(first.dimension());
    if (sample.rows() < Math.min(wanted, first.count()) && sample.rows() == first.sample.capacity) {
      throw Require.failure(
          "the summary's sampleSize",
          sample.rows(),
          "at least the " + wanted + " atoms that start from the data");
    }
    return throughLayers(sample);
  }

  private Matrix throughLayers(Matrix block) {
    for (Layer layer : layers) {
      block = layer.encode(block);
    }
    return block;
  }

  /** For a layer that makes many passes: signals from a matrix go through the layers only once. */
  Consumer<Consumer<Matrix>> passes() {
    if (!inMemory || layers.isEmpty()) {
      return this::forEachBlock;
    }
    List<Matrix> blocks = new ArrayList<>();
    forEachBlock(blocks::add);
    return blocks::forEach;
  }

  /** Reads the signals again, prepared and through the layers so far. */
  private void forEachBlock(Consumer<Matrix> consumer) {
    raw.lend(
        (dimension, source) -> {
          Require.equal("the length of a signal on a later pass", dimension, first.dimension());
          ToIntFunction<Matrix> limited = untilCutShort(source);
          Matrix block = Matrix.zeros((int) Math.min(BLOCK, first.count()), dimension);
          long count = 0;
          for (int read = limited.applyAsInt(block); read > 0; read = limited.applyAsInt(block)) {
            Matrix signals = block.rowRange(0, read);
            preparation.applyInto(signals, signals);
            consumer.accept(throughLayers(signals));
            count += read;
          }
          if (count != first.count() && !clock.isCutShort()) {
            throw Require.failure(
                "the number of signals on a later pass",
                count,
                first.count() + ", from a file that can be read again");
          }
        });
  }
}
