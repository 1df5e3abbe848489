package io.sparrow.learning;

import io.sparrow.learning.run.Tally;
import java.util.OptionalDouble;

/**
 * How the atoms served the last whole pass of a fit in mini-batches, or the start of the first if
 * it was cut short. Each signal counts as it was coded on arrival, before its batch moved the
 * atoms.
 *
 * <p>Immutable and shared between threads. A getter allocates only what it returns.
 */
public final class Usage {
  private final long signals;
  private final OptionalDouble varianceExplained;
  private final long[] uses;
  private final long revivals;

  Usage(Tally pass, long revivals) {
    signals = pass.count();
    varianceExplained = pass.varianceExplained();
    uses = pass.uses();
    this.revivals = revivals;
  }

  /** How many signals the pass coded. */
  public long signals() {
    return signals;
  }

  /**
   * 1 − Σ‖residual‖² / Σ‖x − x̄‖², over the prepared signals x and their mean x̄. It is below 0 if
   * that mean serves better than the codes, and empty if the signals are all alike.
   */
  public OptionalDouble varianceExplained() {
    return varianceExplained;
  }

  /** For each atom, how many of the signals used it, in a new array. */
  public long[] uses() {
    return uses.clone();
  }

  /** How often in the whole fit a dead atom gave way to a badly coded signal. */
  public long revivals() {
    return revivals;
  }
}
