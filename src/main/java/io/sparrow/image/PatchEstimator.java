package io.sparrow.image;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Codes;
import io.sparrow.coding.Mask;
import io.sparrow.coding.Workspace;
import java.util.Arrays;

/** Replaces patches by their means plus the sparse code of their detail. For one thread. */
final class PatchEstimator implements Patches.Worker {
  /** Patches wait to be coded together, in a batch that stays in the cache. */
  private static final int BATCH = 96;

  /** Takes the estimates. */
  interface Sink {
    void accept(int patch, double observedShare, double[] values, int at);
  }

  private final Coder coder;
  private final double maxResidual;
  private final Sink sink;
  private final Details details;
  private final Workspace workspace;
  private final Codes codes;
  private final Mask mask;
  private final int[] waiting = new int[BATCH];

  /** If {@code masked}, it estimates only the patches that are partly missing. */
  PatchEstimator(Patches patches, Coder coder, double maxResidual, boolean masked, Sink sink) {
    this.coder = coder;
    this.maxResidual = maxResidual;
    this.sink = sink;
    details = new Details(patches, BATCH);
    workspace = coder.newWorkspace();
    codes = coder.newCodes(BATCH);
    mask = masked ? Mask.allObserved(BATCH, patches.dimension()) : null;
  }

  @Override
  public void process(int from, int to) {
    for (int patch = from; patch < to; ) {
      int count = 0;
      for (; patch < to && count < BATCH; patch++) {
        count += enqueue(patch, count) ? 1 : 0;
      }
      if (mask == null) {
        coder.encodeInto(details.rows, 0, count, workspace, codes);
      } else {
        mask.fillHidingNaN(details.rows);
        coder.encodeInto(details.rows, mask, 0, count, workspace, codes);
      }
      coder.decodeInto(codes, workspace, details.rows);
      for (int row = 0; row < count; row++) {
        deliver(waiting[row], row);
      }
    }
  }

  /** Cuts a patch into a row, and returns whether it needs a code. */
  private boolean enqueue(int patch, int row) {
    double norm = details.cut(patch, row);
    double share = details.observedShare(row);
    if (mask != null && (share == 0 || share == 1)) {
      return false;
    }
    if (norm > maxResidual) {
      waiting[row] = patch;
      return true;
    }
    Arrays.fill(
        details.rows.array(), details.rows.rowStart(row), details.rows.rowStart(row + 1), 0);
    deliver(patch, row);
    return false;
  }

  private void deliver(int patch, int row) {
    details.addMeans(row);
    sink.accept(
        patch, details.observedShare(row), details.rows.array(), details.rows.rowStart(row));
  }
}
