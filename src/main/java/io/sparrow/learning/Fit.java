package io.sparrow.learning;

import io.sparrow.coding.Model;

/**
 * The result of learning. Immutable, safe to share between threads; its getters allocate nothing.
 */
public final class Fit {
  private final Model model;
  private final Report report;

  Fit(Model model, Report report) {
    this.model = model;
    this.report = report;
  }

  /** What was learned. */
  public Model model() {
    return model;
  }

  /** How the learning went. */
  public Report report() {
    return report;
  }
}
