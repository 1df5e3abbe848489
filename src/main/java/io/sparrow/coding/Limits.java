package io.sparrow.coding;

import io.sparrow.io.internal.Archive;

/**
 * Where a greedy coder stops.
 *
 * @param sparsity the most atoms in a code, as asked for
 * @param maxResidual the bound on the residual's norm; negative for none
 * @param maxRmsResidual the bound on its root mean square per observed value; negative for none
 */
record Limits(int sparsity, double maxResidual, double maxRmsResidual) {
  /** The norm at which a signal with this many observed values is done; negative for none. */
  double bound(int observed) {
    return Math.max(maxResidual, maxRmsResidual < 0 ? -1 : maxRmsResidual * Math.sqrt(observed));
  }

  int maxEntries(Dictionary dictionary) {
    return Math.min(sparsity, Math.min(dictionary.dimension(), dictionary.atomCount()));
  }

  void save(String coder, Archive archive) {
    archive.put("coder", coder);
    archive.put("sparsity", sparsity);
    if (maxResidual >= 0) {
      archive.put("max_residual", maxResidual);
    }
    if (maxRmsResidual >= 0) {
      archive.put("max_rms_residual", maxRmsResidual);
    }
  }
}
