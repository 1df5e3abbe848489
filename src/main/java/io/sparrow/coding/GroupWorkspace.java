package io.sparrow.coding;

import io.sparrow.linalg.Matrix;

/**
 * Everything that a {@link GroupCoder} writes to while it works. Make one per thread with {@link
 * GroupCoder#newWorkspace} and keep it: it never grows, and it stays usable after an exception.
 */
public abstract class GroupWorkspace {
  final GroupCoder coder;
  final int maxSignals;

  GroupWorkspace(GroupCoder coder, int maxSignals) {
    this.coder = coder;
    this.maxSignals = maxSignals;
  }

  /** The bytes that this workspace's arrays hold. */
  public abstract long sizeInBytes();

  /** Codes 1 to {@link #maxSignals} finite signals. The coder has checked the arguments. */
  abstract void code(Matrix signals, Codes codes);
}
