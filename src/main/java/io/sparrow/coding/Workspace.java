package io.sparrow.coding;

import io.sparrow.linalg.check.Require;

/**
 * Everything that a {@link Coder} or a {@link GroupCoder} writes to while it works. Make one per
 * thread with the coder's {@code newWorkspace} and keep it: it stays usable after an exception. The
 * first call with a {@link Mask} may add the scratch for masks; apart from that it never grows
 * beyond {@link #sizeInBytes}.
 */
public abstract class Workspace {
  /** The most signals in one call. Only a group has a limit. */
  int maxSignals = Integer.MAX_VALUE;

  private final Object owner;

  Workspace(Object coder) {
    owner = coder;
  }

  /** The bytes that this workspace's arrays hold. */
  public abstract long sizeInBytes();

  /**
   * Codes {@code count} signals that lie {@code stride} apart, into the codes from {@code first} on
   * and under the same rows of the mask. The coder has checked the arguments. Without a mask, which
   * is then null, it has checked the values too; with one, {@link Mask#copyObserved} does.
   */
  abstract void code(
      double[] signals, int offset, int stride, int count, Mask mask, Codes codes, int first);

  /** Checks that this workspace is a coder's own, and that the codes suit that coder. */
  final void check(Object coder, Dictionary dictionary, Codes codes, int entries) {
    if (owner != coder) {
      throw Require.failure("workspace", "another coder's", "one from this coder's newWorkspace()");
    }
    Require.equal("the number of atoms of a code", codes.atomCount(), dictionary.atomCount());
    Require.atLeast("the room in a code", codes.capacity, entries);
  }
}
