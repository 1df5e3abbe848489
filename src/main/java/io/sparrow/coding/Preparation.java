package io.sparrow.coding;

import static io.sparrow.kernel.Vectors.OPS;

import io.sparrow.io.internal.Archive;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.internal.Require;
import java.io.IOException;

/**
 * What is done to a signal before it is coded, always in this order: scale it, standardise each
 * column, remove its own mean, give it unit norm. A model remembers its preparation and repeats it.
 *
 * <p>Decoding undoes the first two steps. It cannot undo the last two, since a code holds neither
 * the signal's mean nor its norm. Immutable, and safe to share between threads.
 */
public final class Preparation {
  private static final Preparation NONE = new Preparation(1, null, null, false, false);

  private final double scale;
  private final double[] means;
  private final double[] deviations;
  private final boolean centred;
  private final boolean unitNorm;

  private Preparation(
      double scale, double[] means, double[] deviations, boolean centred, boolean unitNorm) {
    this.scale = scale;
    this.means = means;
    this.deviations = deviations;
    this.centred = centred;
    this.unitNorm = unitNorm;
  }

  /** Leaves signals as they are. */
  public static Preparation none() {
    return NONE;
  }

  /** Returns a copy that multiplies every value by a factor, such as 1 / 255 for pixels. */
  public Preparation scaled(double factor) {
    return new Preparation(Require.positive("scale", factor), means, deviations, centred, unitNorm);
  }

  /** Returns a copy that maps column j, after scaling, to (value − means[j]) / deviations[j]. */
  public Preparation standardised(double[] means, double[] deviations) {
    Require.equal("the number of deviations", deviations.length, means.length);
    Require.finite("the mean", 0, means, 0, means.length);
    for (double deviation : deviations) {
      Require.positive("a deviation", deviation);
    }
    return new Preparation(scale, means.clone(), deviations.clone(), centred, unitNorm);
  }

  /** Returns a copy that removes each signal's own mean. */
  public Preparation centred() {
    return new Preparation(scale, means, deviations, true, unitNorm);
  }

  /** Returns a copy that gives each signal unit norm. A signal of zeros stays as it is. */
  public Preparation unitNorm() {
    return new Preparation(scale, means, deviations, centred, true);
  }

  /** Whether this leaves signals as they are. */
  public boolean isNone() {
    return scale == 1 && means == null && !centred && !unitNorm;
  }

  /** Returns the prepared signals in a new matrix. */
  public Matrix apply(Matrix signals) {
    Matrix prepared = Matrix.zeros(signals.rows(), signals.columns());
    applyInto(signals, prepared);
    return prepared;
  }

  /** Writes the prepared signals, which may replace the given ones, without allocating. */
  public void applyInto(Matrix signals, Matrix prepared) {
    Require.shape("prepared", prepared, signals.rows(), signals.columns());
    checkDimension(signals.columns());
    for (int row = 0; row < signals.rows(); row++) {
      apply(
          signals.array(),
          signals.rowStart(row),
          prepared.array(),
          prepared.rowStart(row),
          signals.columns());
    }
  }

  void checkDimension(int dimension) {
    if (means != null) {
      Require.equal("the length of a signal", dimension, means.length);
    }
  }

  void apply(double[] signal, int from, double[] prepared, int to, int length) {
    OPS.scale(scale, signal, from, prepared, to, length);
    for (int j = 0; means != null && j < length; j++) {
      prepared[to + j] = (prepared[to + j] - means[j]) / deviations[j];
    }
    if (centred && length > 0) {
      // Summing differences leaves a flat signal exactly zero, with no rounding to blow up.
      double first = prepared[to];
      double sum = 0;
      for (int j = 0; j < length; j++) {
        sum += prepared[to + j] - first;
      }
      double mean = first + sum / length;
      for (int j = 0; j < length; j++) {
        prepared[to + j] -= mean;
      }
    }
    double norm = unitNorm ? OPS.norm(prepared, to, length) : 0;
    if (norm >= Double.MIN_NORMAL) {
      OPS.scale(1 / norm, prepared, to, prepared, to, length);
    }
  }

  void undo(double[] signal, int at, int length) {
    for (int j = 0; j < length; j++) {
      signal[at + j] =
          (means == null ? signal[at + j] : signal[at + j] * deviations[j] + means[j]) / scale;
    }
  }

  void save(Archive archive) {
    archive.put("scale", scale);
    archive.put("centred", centred ? 1 : 0);
    archive.put("unit_norm", unitNorm ? 1 : 0);
    if (means != null) {
      archive.put("column_means", means);
      archive.put("column_deviations", deviations);
    }
  }

  static Preparation load(Archive archive) throws IOException {
    Preparation loaded =
        new Preparation(
                1, null, null, archive.integer("centred") != 0, archive.integer("unit_norm") != 0)
            .scaled(archive.number("scale"));
    return archive.has("column_means")
        ? loaded.standardised(archive.doubles("column_means"), archive.doubles("column_deviations"))
        : loaded;
  }

  /** The steps in words, such as {@code "centred, unit norm"}. */
  @Override
  public String toString() {
    String steps =
        (scale == 1 ? "" : ", scaled by " + scale)
            + (means == null ? "" : ", standardised")
            + (centred ? ", centred" : "")
            + (unitNorm ? ", unit norm" : "");
    return isNone() ? "none" : steps.substring(2);
  }
}
