package io.sparrow.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * One workload's forks on the two jars, in pairs that ran next to each other, and what they show.
 */
final class Comparison {
  /** What the gate concludes, with the exit status that it asks for. */
  enum Verdict {
    PASS(0),
    NEW(0),
    NOISY(3),
    SLOWER(1),
    ALLOCATES(1),
    MISSING(1),
    BROKEN(2);

    final int status;

    Verdict(int status) {
      this.status = status;
    }
  }

  static final int FIRST_PAIRS = 2;
  static final int MOST_PAIRS = 8;

  /** A regression needs this many pairs, so a suspect is always rerun. */
  private static final int CONFIRMING_PAIRS = 5;

  /** The smallest object. */
  private static final double SOME_BYTES = 16;

  final String work;
  final List<Sample> base = new ArrayList<>();
  final List<Sample> head = new ArrayList<>();
  private final double limit;
  private int pairs;

  Comparison(String work, double threshold) {
    this.work = work;
    limit = 1 + threshold;
  }

  /** Adds a pair; null stands for a jar that lacks the workload. */
  void add(Sample onBase, Sample onHead) {
    pairs++;
    if (onBase != null) {
      base.add(onBase);
    }
    if (onHead != null) {
      head.add(onHead);
    }
  }

  boolean wantsAnotherPair() {
    return pairs < MOST_PAIRS && verdict() == Verdict.NOISY;
  }

  Verdict verdict() {
    if (pairs == 0) {
      return Verdict.NOISY;
    }
    if (base.size() < pairs || head.size() < pairs) {
      return base.size() == pairs
          ? Verdict.MISSING
          : base.isEmpty() && head.size() == pairs ? Verdict.NEW : Verdict.BROKEN;
    }
    boolean allocates =
        least(head, Sample::bytes) > limit * least(base, Sample::bytes) + SOME_BYTES / 2;
    boolean slower = ratio() > limit;
    int slowPairs = 0;
    for (int i = 0; i < pairs; i++) {
      slowPairs += head.get(i).micros() > limit * base.get(i).micros() ? 1 : 0;
    }
    if (pairs >= CONFIRMING_PAIRS && (allocates || slower && slowPairs >= pairs - 1)) {
      return allocates ? Verdict.ALLOCATES : Verdict.SLOWER;
    }
    return pairs >= FIRST_PAIRS && !allocates && !slower && 2 * slowPairs < pairs
        ? Verdict.PASS
        : Verdict.NOISY;
  }

  /** Head's best time over base's best. */
  double ratio() {
    return least(head, Sample::micros) / least(base, Sample::micros);
  }

  static double least(List<Sample> samples, ToDoubleFunction<Sample> figure) {
    return samples.stream().mapToDouble(figure).min().orElse(Double.NaN);
  }

  /** An error outranks a regression, which outranks noise. */
  static int status(List<Comparison> comparisons) {
    for (int status : new int[] {2, 1, 3}) {
      if (comparisons.stream().anyMatch(comparison -> comparison.verdict().status == status)) {
        return status;
      }
    }
    return 0;
  }
}
