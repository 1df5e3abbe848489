package io.sparrow.learning;

import io.sparrow.coding.Preparation;
import io.sparrow.coding.internal.ModelAccess;
import io.sparrow.io.MatrixReader;
import io.sparrow.io.SignalStream;
import io.sparrow.io.archive.Archive;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.Parallelism;
import io.sparrow.linalg.check.Require;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;

/**
 * All that {@link Jsdl} needs of any number of signals, from one pass over them: the factor L of X
 * = L·Q, which is at most d × d, and a sample of the signals for a start from the data. Training on
 * a summary equals training on its signals. Summaries of partitions merge, and can be saved.
 *
 * <p>Immutable, and safe to share between threads. It holds up to 8·d² bytes and its sample, and as
 * much again for the singular vectors, which the first fit computes and later fits reuse.
 */
public final class Summary {
  static final int SAMPLE_SIZE = 512;
  private static final String KIND = "summary";

  /** Lᵀ, whose rows stand in for the signals. */
  final Matrix rows;

  /** No signal is longer than this. */
  final double radius;

  final SignalSample sample;

  private final long count;
  private final Preparation preparation;
  private Spectrum spectrum;

  private Summary(
      Matrix rows, long count, double radius, SignalSample sample, Preparation preparation) {
    if (!Double.isFinite(Spectrum.norm(rows))) {
      throw Require.failure("the norm of the prepared signals", "not finite", "smaller values");
    }
    this.rows = rows;
    this.count = count;
    this.radius = radius;
    this.sample = sample;
    this.preparation = preparation;
  }

  /** Starts a summary of no signals. */
  public static Builder builder() {
    return new Builder();
  }

  /** Summarises signals, one per row, as they are. */
  public static Summary of(Matrix signals) {
    return builder().add(signals).build();
  }

  /** The number of signals. */
  public long count() {
    return count;
  }

  /** d, the number of values in a signal. */
  public int dimension() {
    return rows.columns();
  }

  /** What was done to each signal. A model trained on this summary repeats it. */
  public Preparation preparation() {
    return preparation;
  }

  /**
   * Returns Lᵀ in a new matrix: at most d rows whose products between columns are those of the
   * prepared signals. It is not unique. Up to d signals are their own factor.
   */
  public Matrix factor() {
    return rows.copy();
  }

  /**
   * Returns the singular values of the prepared signals, largest first, in a new array. Those below
   * about 1e-7 of the largest count as zero and are left out.
   */
  public double[] singularValues() {
    return spectrum().values.clone();
  }

  synchronized Spectrum spectrum() {
    if (spectrum == null) {
      spectrum = new Spectrum(rows);
    }
    return spectrum;
  }

  /** Returns the summary of both summaries' signals, which must have been prepared alike. */
  public Summary merge(Summary other) {
    Require.equal("the other summary's dimension", other.dimension(), dimension());
    requirePreparation("the other summary's preparation", other.preparation);
    Summariser both = new Summariser(dimension(), Preparation.none(), 0);
    both.add(new Feed(rows), Parallelism.sequential());
    both.add(new Feed(other.rows), Parallelism.sequential());
    SignalSample merged = new SignalSample(Math.min(sample.capacity, other.sample.capacity));
    return new Summary(
        both.factor(),
        count + other.count,
        Math.max(radius, other.radius),
        merged.offerAll(sample).offerAll(other.sample),
        preparation);
  }

  void requirePreparation(String name, Preparation other) {
    if (!preparation.equals(other)) {
      throw Require.failure(name, other, "this summary's, with the same values: " + preparation);
    }
  }

  /** Writes an {@code .npz} file. A failure leaves any older file whole. */
  public void save(Path file) throws IOException {
    toArchive().save(file);
  }

  /** Writes the bytes of an {@code .npz} file, and leaves the stream open. */
  public void save(OutputStream out) throws IOException {
    toArchive().writeTo(out);
  }

  /** Reads a saved summary. */
  public static Summary load(Path file) throws IOException {
    return from(Archive.read(file), file);
  }

  /** Reads a saved summary to the end of a stream, and leaves that open. */
  public static Summary load(InputStream in) throws IOException {
    return from(Archive.read(in), "the stream");
  }

  private Archive toArchive() {
    Archive archive = Archive.create(KIND);
    archive.put("factor", rows);
    archive.put("count", count);
    archive.put("radius", radius);
    archive.put("sample_size", sample.capacity);
    archive.put("sample", sample.rows(dimension()));
    archive.put("sample_keys", sample.keys());
    ModelAccess.get().savePreparation(preparation, archive);
    return archive;
  }

  private static Summary from(Archive archive, Object source) throws IOException {
    if (!archive.kind().equals(KIND)) {
      throw new IOException(source + ": its kind is " + archive.kind() + ", expected " + KIND);
    }
    try {
      Matrix factor = archive.matrix("factor");
      Matrix signals = archive.matrix("sample");
      double[] keys = archive.doubles("sample_keys");
      Require.atLeast("the length of a signal", factor.columns(), 1);
      Require.finite("the factor", factor);
      Require.shape("the sample", signals, keys.length, factor.columns());
      Require.finite("the sample", signals);
      int sampleSize = Require.atLeast("sample_size", archive.integer("sample_size"), keys.length);
      return new Summary(
          factor,
          (long) Require.nonNegative("count", archive.number("count")),
          Require.nonNegative("radius", archive.number("radius")),
          new SignalSample(sampleSize).offerAll(keys, signals),
          ModelAccess.get().loadPreparation(archive));
    } catch (IllegalArgumentException e) {
      throw new IOException(source + ": the summary is not valid: " + e.getMessage(), e);
    }
  }

  /**
   * Collects signals, after its settings. The result is the same, bit for bit, for any number of
   * threads and however the signals are cut into blocks. For one caller at a time. It holds the
   * factor, the sample, and 256 signals per thread; no input is kept or changed.
   */
  public static final class Builder {
    private Preparation preparation = Preparation.none();
    private Parallelism parallelism = Parallelism.sequential();
    private int sampleSize = SAMPLE_SIZE;
    private Summariser summariser;

    private Builder() {}

    /** What is done to each signal first. The default is nothing. */
    public Builder preparation(Preparation preparation) {
      requireEmpty("preparation");
      this.preparation = Objects.requireNonNull(preparation, "preparation");
      return this;
    }

    /**
     * How many distinct signals to keep, which caps the atoms of a start from the data. The default
     * is 512; with 0, a summary of more than d signals holds none of them.
     */
    public Builder sampleSize(int count) {
      requireEmpty("sampleSize");
      sampleSize = Require.atLeast("sampleSize", count, 0);
      return this;
    }

    /** The threads to use, which share a call of thousands of signals best. */
    public Builder parallelism(Parallelism parallelism) {
      this.parallelism = Objects.requireNonNull(parallelism, "parallelism");
      return this;
    }

    private void requireEmpty(String setting) {
      if (summariser != null) {
        throw new IllegalStateException(setting + " comes after add, expected it before");
      }
    }

    /** Adds signals, one per row. If it refuses them, it has added none. */
    public Builder add(Matrix signals) {
      if (!Double.isFinite(Spectrum.norm(signals))) {
        Require.finite("the signal", signals);
      }
      return add(new Feed(signals));
    }

    /** Adds the rest of a file and leaves it open. After a failure, earlier rows stay added. */
    public Builder add(MatrixReader reader) throws IOException {
      return add((SignalStream) reader);
    }

    /**
     * Like {@link #add(MatrixReader)}, from a stream of your own, which any of the threads may
     * read.
     */
    public Builder add(SignalStream stream) throws IOException {
      try {
        return add(new Feed(stream));
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
    }

    Builder add(Feed source) {
      int dimension = source.dimension;
      if (summariser == null) {
        preparation.apply(Matrix.zeros(0, dimension)); // Refuses another length than its own.
        summariser = new Summariser(dimension, preparation, sampleSize);
      }
      Require.equal("the length of a signal", dimension, summariser.dimension);
      summariser.add(source, parallelism);
      return this;
    }

    /** Returns the summary of the signals so far. More may be added afterwards. */
    public Summary build() {
      if (summariser == null) {
        throw new IllegalStateException("no signals were added, expected a call of add first");
      }
      SignalSample sample = new SignalSample(sampleSize).offerAll(summariser.sample);
      return new Summary(
          summariser.factor(), summariser.count, summariser.radius, sample, preparation);
    }
  }
}
