package io.sparrow.experiments;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The rank statistics of the JSDL paper's Tables 2 and 3. */
final class Ranks {
  /** Differences of accuracies that are closer than this are equal but for rounding. */
  private static final double TIE = 1e-9;

  /** The rank sums of the wins and the losses, and the exact two-sided p-value. */
  record SignedRank(double wins, double losses, double p) {}

  private Ranks() {}

  /** Ranks from 1 for the smallest. Ties share the mean of their ranks. */
  static double[] of(double[] values) {
    return Arrays.stream(values)
        .map(
            value ->
                Arrays.stream(values).filter(other -> other < value - TIE).count()
                    + (Arrays.stream(values).filter(o -> Math.abs(o - value) <= TIE).count() + 1)
                        / 2.0)
        .toArray();
  }

  /** Wilcoxon's test, by trying every pattern of signs. Equal pairs are left out. */
  static SignedRank signedRank(double[] ours, double[] theirs) {
    double[] differences =
        IntStream.range(0, ours.length)
            .mapToDouble(i -> ours[i] - theirs[i])
            .filter(difference -> Math.abs(difference) > TIE)
            .toArray();
    double[] ranks = of(Arrays.stream(differences).map(Math::abs).toArray());
    int won = 0;
    for (int i = 0; i < ranks.length; i++) {
      won |= differences[i] > 0 ? 1 << i : 0;
    }
    double wins = sum(ranks, won);
    double losses = sum(ranks, ~won);
    int patterns = 1 << ranks.length;
    long asExtreme =
        IntStream.range(0, patterns).filter(s -> sum(ranks, s) <= Math.min(wins, losses)).count();
    return new SignedRank(wins, losses, Math.min(1, 2.0 * asExtreme / patterns));
  }

  private static double sum(double[] ranks, int chosen) {
    return IntStream.range(0, ranks.length).mapToDouble(i -> (chosen >> i & 1) * ranks[i]).sum();
  }
}
