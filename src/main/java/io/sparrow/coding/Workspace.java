package io.sparrow.coding;

/**
 * Everything that a {@link Coder} writes to while it works. Make one per thread with {@link
 * Coder#newWorkspace} and keep it: it stays usable after an exception. The first call with a {@link
 * Mask} may add the scratch for masks; apart from that it never grows.
 */
public abstract class Workspace {
  final Coder coder;

  Workspace(Coder coder) {
    this.coder = coder;
  }

  /** The bytes that this workspace's arrays hold. */
  public abstract long sizeInBytes();

  /**
   * Codes {@code count} finite signals that lie {@code stride} apart, into the codes from {@code
   * first} on. The coder has checked the arguments.
   */
  abstract void code(double[] signals, int offset, int stride, int count, Codes codes, int first);

  /**
   * The same under the mask's rows from {@code first} on, for a coder that {@link
   * Coder#acceptsMask}. The values are unchecked: {@link Mask#copyObserved} checks them.
   */
  void codeMasked(
      double[] signals, int offset, int stride, int count, Mask mask, Codes codes, int first) {
    throw new UnsupportedOperationException();
  }
}
