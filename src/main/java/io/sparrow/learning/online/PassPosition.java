package io.sparrow.learning.online;

import io.sparrow.linalg.Matrix;
import java.util.Arrays;

/** How far an unfinished pass over a stream has come: its rows, a hash of them, and their loss. */
final class PassPosition {
  long rows;
  int hash;
  double loss;

  static int extend(int hash, Matrix block) {
    return 31 * hash + Arrays.hashCode(block.array());
  }

  void advance(Matrix block, int count, double blockLoss) {
    rows += count;
    hash = extend(hash, block);
    loss += blockLoss;
  }

  PassPosition set(long newRows, int newHash, double newLoss) {
    rows = newRows;
    hash = newHash;
    loss = newLoss;
    return this;
  }
}
