package io.sparrow.series;

import io.sparrow.learning.Report;

/** The result of learning from series. Immutable; its getters allocate nothing. */
public final class SeriesFit {
  private final SeriesModel model;
  private final Report report;

  SeriesFit(SeriesModel model, Report report) {
    this.model = model;
    this.report = report;
  }

  /** What was learned. */
  public SeriesModel model() {
    return model;
  }

  /** How the learning went. Its objective is the lasso's, summed over the prepared series. */
  public Report report() {
    return report;
  }
}
