package io.sparrow.image.plot;

import io.sparrow.linalg.Matrix;
import java.util.Arrays;

/** White 8-bit pixels to draw smooth lines on. A colour is 0xRRGGBB. */
public final class Canvas {
  private static final int FRAME_GREY = 0xd8d8d8;

  private final Matrix[] channels = new Matrix[3];

  public Canvas(int width, int height) {
    for (int channel = 0; channel < channels.length; channel++) {
      channels[channel] = Matrix.zeros(height, width);
      Arrays.fill(channels[channel].array(), 255);
    }
  }

  /** Red, green and blue. */
  public Matrix[] channels() {
    return channels;
  }

  public void frame(int left, int top, int width, int height) {
    int right = left + width - 1, bottom = top + height - 1;
    line(left, top, right, top, FRAME_GREY);
    line(left, bottom, right, bottom, FRAME_GREY);
    line(left, top, left, bottom, FRAME_GREY);
    line(right, top, right, bottom, FRAME_GREY);
  }

  void line(double x0, double y0, double x1, double y1, int colour) {
    int steps = (int) Math.ceil(2 * Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0))) + 1;
    for (int step = 0; step <= steps; step++) {
      dot(x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps, colour);
    }
  }

  /** Shares the colour among the four pixels around a point. */
  private void dot(double x, double y, int colour) {
    int lastRow = Math.min((int) y + 1, channels[0].rows() - 1);
    int lastColumn = Math.min((int) x + 1, channels[0].columns() - 1);
    for (int row = (int) y; row <= lastRow; row++) {
      for (int column = (int) x; column <= lastColumn; column++) {
        double cover = (1 - Math.abs(x - column)) * (1 - Math.abs(y - row));
        for (int channel = 0; channel < channels.length; channel++) {
          double old = channels[channel].get(row, column), ink = colour >> 16 - 8 * channel & 0xff;
          channels[channel].set(row, column, old + cover * (ink - old));
        }
      }
    }
  }
}
