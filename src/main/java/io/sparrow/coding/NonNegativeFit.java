package io.sparrow.coding;

/** Non-negative least squares over the atoms of a search, by Lawson and Hanson's active set. */
final class NonNegativeFit {
  private NonNegativeFit() {}

  /** One round of non-negative OMP. Returns why the search is over, or else null. */
  static StopReason advance(Search search) {
    search.solve();
    System.arraycopy(search.coefficients, 0, search.keptValues, 0, search.size);
    if (!search.addStrongest(true)) {
      return StopReason.CONVERGED;
    }
    int candidates = search.remember();
    int tries = 3 * candidates;
    do {
      search.keptValues[search.size - 1] = 0;
      dropNegatives(search);
    } while (search.size < candidates && --tries > 0 && readmit(search, candidates));
    StopReason limit = search.limitReached();
    // An atom that was dropped may be chosen again, so the size alone does not bound the work.
    boolean capped = tries == 0 || ++search.rounds > 30 + 3 * search.support.length;
    return limit == null && capped ? StopReason.ITERATION_CAP : limit;
  }

  /** Walks from the last non-negative fit towards least squares, dropping atoms that reach zero. */
  private static void dropNegatives(Search search) {
    double[] from = search.keptValues;
    double[] to = search.coefficients;
    while (true) {
      search.solve();
      int blocking = -1;
      double step = Double.POSITIVE_INFINITY;
      for (int k = 0; k < search.size; k++) {
        double reach = from[k] == 0 ? 0 : from[k] / (from[k] - to[k]);
        if (to[k] <= 0 && reach < step) {
          step = reach;
          blocking = k;
        }
      }
      if (blocking < 0) {
        System.arraycopy(to, 0, from, 0, search.size);
        return;
      }
      for (int k = 0; k < search.size; k++) {
        from[k] += step * (to[k] - from[k]);
      }
      from[blocking] = 0;
      search.keepPositive();
    }
  }

  /** Takes back the dropped atom that would help most, if any would. */
  private static boolean readmit(Search search, int candidates) {
    int best = -1;
    double largest = Basis.NEGLIGIBLE;
    for (int k = 0; k < candidates; k++) {
      double correlation = search.correlation(search.remembered[k]);
      if (correlation > largest) {
        largest = correlation;
        best = search.remembered[k];
      }
    }
    return best >= 0 && search.add(best);
  }
}
