package io.sparrow.image.files;

import io.sparrow.image.Image;
import io.sparrow.io.array.ArrayInput;
import io.sparrow.io.array.ArrayOutput;
import io.sparrow.io.file.InputFile;
import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Images of real values, neither rounded nor clipped, as .npy. */
public final class NpyImages {
  private NpyImages() {}

  public static Image read(InputFile in) throws IOException {
    ArrayInput array = ArrayInput.npy(in);
    long[] shape = array.shape;
    if (shape.length != 2 && (shape.length != 3 || shape[2] != 1 && shape[2] != 3)) {
      throw new IOException(
          "its shape is "
              + Arrays.toString(shape)
              + ", expected [height, width] or [height, width, 3]");
    }
    double[] values = array.readInRowOrder(in);
    int count = shape.length == 2 ? 1 : (int) shape[2];
    Samples.checkSize(shape[1], shape[0], count);
    int height = (int) shape[0];
    int width = (int) shape[1];
    Matrix[] planes =
        count == 1
            ? new Matrix[] {Matrix.wrap(values, height, width)}
            : Samples.planes(width, height, 3);
    double largest = 0;
    for (int i = 0; i < values.length; i++) {
      planes[i % count].array()[i / count] = values[i];
      largest = Double.isFinite(values[i]) ? Math.max(largest, values[i]) : largest;
    }
    // Other types do not state their white, but noise does not lift a value to four times it.
    if (array.type.equals("u2") || largest > 4 * 255) {
      return Image.of(65535, planes);
    }
    return Image.of(array.type.equals("u1") || largest > 4 ? 255 : 1, planes);
  }

  public static void write(Image image, OutputStream out) throws IOException {
    int count = image.channelCount();
    long[] shape = {image.height(), image.width(), count};
    out.write(ArrayOutput.header("f8", Arrays.copyOf(shape, count == 1 ? 2 : 3)));
    ArrayOutput array = new ArrayOutput(out);
    double[] row = new double[image.width() * count];
    for (int y = 0; y < image.height(); y++) {
      for (int i = 0; i < row.length; i++) {
        row[i] = image.channel(i % count).get(y, i / count);
      }
      array.reals(row, 0, row.length, false);
    }
  }
}
