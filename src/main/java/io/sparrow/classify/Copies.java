package io.sparrow.classify;

import io.sparrow.classify.patches.Motion;
import io.sparrow.linalg.check.Require;
import java.util.ArrayList;
import java.util.List;

/**
 * The shifted and turned copies of each training image that a {@link Pipeline} adds, so that its
 * classifier learns to ignore such changes. The nearest edge fills what a move leaves empty.
 * Immutable and shared between threads.
 */
public final class Copies {
  final ImageShape shape;
  final List<Motion> motions;

  private Copies(ImageShape shape, List<Motion> motions) {
    this.shape = shape;
    this.motions = List.copyOf(motions);
  }

  /** No copies yet, of images of this shape. */
  public static Copies of(ImageShape shape) {
    return new Copies(shape, List.of());
  }

  /** Adds four copies, moved by so many pixels up, down, left and right. */
  public Copies shifted(int pixels) {
    Require.between("shift", pixels, 1, Math.min(shape.height(), shape.width()) - 1);
    List<Motion> more = new ArrayList<>(motions);
    for (int step : new int[] {-pixels, pixels}) {
      more.add(new Motion(shape.layout, 0, step, 0));
      more.add(new Motion(shape.layout, 0, 0, step));
    }
    return new Copies(shape, more);
  }

  /** Adds a copy for each angle, turned anticlockwise about the centre. */
  public Copies turned(double... degrees) {
    List<Motion> more = new ArrayList<>(motions);
    for (double angle : degrees) {
      if (!Double.isFinite(angle)) {
        throw Require.failure("turn", angle, "a finite angle");
      }
      more.add(new Motion(shape.layout, angle, 0, 0));
    }
    return new Copies(shape, more);
  }

  /** The number of copies of each image, which leaves out the image itself. */
  public int count() {
    return motions.size();
  }

  @Override
  public String toString() {
    return count() + " copies of each image of " + shape;
  }
}
