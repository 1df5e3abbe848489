package io.sparrow.coding;

import io.sparrow.linalg.check.Require;

/** What a coder asks of signals, codes and masks. It keeps no atoms alive. */
record BatchShape(int dimension, int atomCount, int maxEntries, boolean acceptsMask) {
  void checkBatch(int rows, int columns, int from, int to, Codes codes) {
    Require.equal("the length of a signal", columns, dimension);
    Require.equal("the number of codes", codes.count(), rows);
    Require.range("the batch", rows, from, (long) to - from);
    codes.checkRoom(atomCount, maxEntries);
  }

  void checkMask(Mask mask, int signals) {
    if (!acceptsMask) {
      throw new IllegalArgumentException(
          "this coder cannot take a mask, expected a greedy coder or the lasso with no layers before it");
    }
    mask.checkShape(signals, dimension);
  }
}
