package io.sparrow.image.nonlocal;

/**
 * How one pass over an image forms its groups.
 *
 * @param size the side of a patch
 * @param count the patches in a group
 * @param step the distance between reference patches, each of which gets a group
 * @param window the side of the square of corners that is searched around a reference
 */
record Grouping(int size, int count, int step, int window) {
  /** Shrinks what a small image has no room for. */
  Grouping within(int width, int height) {
    int side = Math.min(size, Math.min(width, height));
    int candidates = Math.min(window, width - side + 1) * Math.min(window, height - side + 1);
    return new Grouping(side, Math.min(count, candidates), Math.min(step, side), window);
  }
}
