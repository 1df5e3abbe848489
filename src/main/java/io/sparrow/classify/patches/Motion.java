package io.sparrow.classify.patches;

/** A turn of an image about its centre, anticlockwise as it is shown, and then a shift. */
public record Motion(Layout layout, double degrees, int down, int right) {
  /** Interpolates bilinearly. The nearest edge fills what comes from outside. */
  public void apply(double[] image, int from, double[] moved, int to) {
    double cos = StrictMath.cos(Math.toRadians(degrees));
    double sin = StrictMath.sin(Math.toRadians(degrees));
    double middleY = (layout.height() - 1) / 2.0;
    double middleX = (layout.width() - 1) / 2.0;
    for (int y = 0; y < layout.height(); y++) {
      for (int x = 0; x < layout.width(); x++) {
        double offY = y - down - middleY;
        double offX = x - right - middleX;
        double sourceY = within(middleY + cos * offY + sin * offX, 2 * middleY);
        double sourceX = within(middleX + cos * offX - sin * offY, 2 * middleX);
        for (int channel = 0; channel < layout.channels(); channel++) {
          moved[to + layout.position(y, x, channel)] =
              sample(image, from, sourceY, sourceX, channel);
        }
      }
    }
  }

  private static double within(double position, double last) {
    return position < 0 ? 0 : position > last ? last : position;
  }

  private double sample(double[] image, int at, double y, double x, int channel) {
    int top = (int) y;
    int bottom = Math.min(top + 1, layout.height() - 1);
    double upper = sampleRow(image, at, top, x, channel);
    return upper + (y - top) * (sampleRow(image, at, bottom, x, channel) - upper);
  }

  private double sampleRow(double[] image, int at, int y, double x, int channel) {
    int left = (int) x;
    double first = image[at + layout.position(y, left, channel)];
    double second = image[at + layout.position(y, Math.min(left + 1, layout.width() - 1), channel)];
    return first + (x - left) * (second - first);
  }
}
