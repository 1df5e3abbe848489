package io.sparrow.learning;

import io.sparrow.coding.Activation;
import io.sparrow.coding.Preparation;
import io.sparrow.coding.layers.Layer;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.util.ArrayList;
import java.util.List;

/**
 * The signals as the last layer sees them. Making one solves the unpenalised layers of Algorithm 3,
 * each by the leading singular vectors of its input.
 */
final class JsdlInput {
  private static final int BLOCK = 1024;

  /** Training values stay within this share of a layer's range, where tanh is still a curve. */
  private static final double FILL = 0.95;

  final Jsdl jsdl;

  /** The whole fit's time budget and cancellation. */
  final Progress clock;

  final List<Layer> layers = new ArrayList<>();
  final Preparation preparation;

  /** Rows with the same products between columns as the signals. */
  Matrix rows;

  Spectrum spectrum;

  /** No signal is longer than this. */
  double radius;

  private final Matrix signals;
  private final StreamSource source;
  private final Summary first;
  private Matrix block;

  /** Takes the signals in one of three forms, with null for the other two. */
  JsdlInput(Jsdl jsdl, Summary summary, Matrix signals, StreamSource source) {
    this.jsdl = jsdl;
    this.signals = signals;
    this.source = source;
    clock = new Progress(jsdl);
    first = summary == null ? summarise() : suitable(summary);
    if (first.count() == 0) {
      throw Require.failure("the number of signals", 0, "at least 1");
    }
    preparation = first.preparation();
    take(first);
    for (int width : jsdl.hiddenWidths) {
      addLayer(width);
    }
  }

  private Summary suitable(Summary summary) {
    if (jsdl.needsSignals()) {
      throw new IllegalArgumentException(
          "a summary serves only linear layers under a joint penalty; pass the signals instead");
    }
    if (!jsdl.preparation.isNone()) {
      summary.requirePreparation("preparation", jsdl.preparation);
    }
    return summary;
  }

  private Summary summarise() {
    boolean sampled = jsdl.start == Start.DATA || jsdl.lasso;
    try (Feed feed = open()) {
      return summaryBuilder(sampled ? Math.max(Summary.SAMPLE_SIZE, jsdl.atoms) : 0)
          .preparation(jsdl.preparation)
          .add(feed)
          .build();
    }
  }

  private Summary.Builder summaryBuilder(int sampleSize) {
    return Summary.builder().parallelism(jsdl.parallelism).sampleSize(sampleSize);
  }

  private void addLayer(int width) {
    if (width > spectrum.rank()) {
      throw Require.failure(
          "layers",
          width + " wide at layer " + (layers.size() + 1),
          "at most " + spectrum.rank() + ", the rank of its input");
    }
    layers.add(new Layer(spectrum.vectors.rowRange(0, width), jsdl.activation, radius / FILL));
    if (jsdl.activation == Activation.LINEAR) {
      spectrum = spectrum.projected(width);
      rows = spectrum.rows();
      return;
    }
    Summary.Builder summary = summaryBuilder(0);
    try (Feed feed = open()) {
      for (Matrix next = next(feed); next != null; next = next(feed)) {
        summary.add(next);
      }
    }
    take(summary.build());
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
    Factorisation.requireSafeScale(radius);
    spectrum = summary.spectrum();
  }

  /** The summary's sample, which must have had room for the atoms that start from it. */
  Matrix sample() {
    int wanted = Math.max(1, jsdl.atoms);
    Matrix sample = first.sample.rows(first.dimension());
    if (sample.rows() < Math.min(wanted, first.count()) && sample.rows() == first.sample.capacity) {
      throw Require.failure(
          "the summary's sampleSize",
          sample.rows(),
          "at least the " + wanted + " atoms that start from the data");
    }
    return throughLayers(sample);
  }

  private Matrix throughLayers(Matrix prepared) {
    for (Layer layer : layers) {
      prepared = layer.encode(prepared);
    }
    return prepared;
  }

  /** Whether to keep the blocks of {@link #next}: they are new, and smaller than their matrix. */
  boolean blocksAreWorthKeeping() {
    return signals != null && !layers.isEmpty();
  }

  /** Begins a pass over the raw signals. */
  Feed open() {
    Feed feed = source == null ? new Feed(signals) : Feed.open(source);
    feed.clock = clock;
    return feed;
  }

  /** The next block of a later pass, prepared and through the layers so far; null at the end. */
  Matrix next(Feed feed) {
    Require.equal("the length of a signal on a later pass", feed.dimension, first.dimension());
    if (block == null) {
      block = Matrix.zeros((int) Math.min(BLOCK, first.count()), feed.dimension);
    }
    Matrix read = feed.read(block);
    if (read.rows() > 0) {
      preparation.applyInto(read, read);
      return throughLayers(read);
    }
    if (feed.count != first.count() && !clock.isCutShort()) {
      throw Require.failure(
          "the number of signals on a later pass",
          feed.count,
          first.count() + ", from a source that can be read again");
    }
    return null;
  }
}
