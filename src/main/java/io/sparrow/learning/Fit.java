package io.sparrow.learning;

import io.sparrow.coding.Codes;
import io.sparrow.coding.Model;

/**
 * The result of learning. Immutable, safe to share between threads; its getters allocate nothing.
 */
public final class Fit {
  private final Model model;
  private final Report report;

  /** Null unless they were asked for. */
  private final Codes codes;

  Fit(Model model, Report report) {
    this(model, report, null);
  }

  Fit(Model model, Report report, Codes codes) {
    this.codes = codes;
    this.model = model;
    this.report = report;
  }

  /** What was learned. */
  public Model model() {
    return model;
  }

  /**
   * The codes that the model gives its training signals: the same batch on each call, which is the
   * caller's to keep.
   *
   * @throws IllegalStateException unless the learner was built with {@link
   *     LearnerBuilder#keepCodes}
   */
  public Codes codes() {
    if (codes == null) {
      throw new IllegalStateException(
          "this fit kept no codes, expected keepCodes(true) on its learner's builder");
    }
    return codes;
  }

  /** How the learning went. */
  public Report report() {
    return report;
  }
}
