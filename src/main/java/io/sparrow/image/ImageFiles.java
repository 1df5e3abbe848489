package io.sparrow.image;

import io.sparrow.io.array.ArrayInput;
import io.sparrow.io.array.ArrayOutput;
import io.sparrow.io.file.FileErrors;
import io.sparrow.io.file.InputFile;
import io.sparrow.io.file.OutputFile;
import io.sparrow.linalg.Matrix;
import io.sparrow.linalg.check.Require;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Reads and writes images: PGM, PPM and .npy on any runtime, and PNG and the other formats of
 * ImageIO where the module {@code java.desktop} is present. Samples are taken as stored, with no
 * gamma curve or colour profile. Every failure is an {@link IOException} whose one line names the
 * file and the cause.
 *
 * <p>An image takes 8 bytes a sample; a copy at the file's own depth is allocated while it is read
 * or written. Any number of threads may call these methods.
 */
public final class ImageFiles {
  private ImageFiles() {}

  /**
   * Reads an image, whose content tells its format. The peak of an .npy is 255 for uint8 and 65535
   * for uint16. For other types it is 1 if no value exceeds 4, 255 if none exceeds 1020, else
   * 65535.
   */
  public static Image read(Path file) throws IOException {
    try (InputFile in = InputFile.open(file)) {
      if (in.startsWith(ArrayInput.NPY_MAGIC)) {
        return readNpy(in);
      }
      return in.peek(2).matches("P[2356]") ? Netpbm.read(in) : DesktopImages.read(in);
    } catch (IOException e) {
      throw FileErrors.naming(file, e);
    } catch (LinkageError e) {
      throw noDesktop(file, e);
    }
  }

  /**
   * Writes an image in the format of the file's extension. Values are rounded and clipped, except
   * in .npy. A format that cannot hold the image's colour, depth or alpha is refused, and a failure
   * leaves an existing file whole.
   */
  public static void write(Path file, Image image) throws IOException {
    String format = OutputFile.extension(file);
    boolean netpbm = format.matches("p[gpn]m");
    try (OutputFile output = new OutputFile(file)) {
      if (!netpbm && !format.equals("npy")) {
        DesktopImages.write(image, format, output.out);
      } else if (image.alpha().isPresent()) {
        throw new IOException("." + format + " cannot hold the image's alpha; use .png");
      } else if (netpbm) {
        Netpbm.write(image, format, output.out);
      } else {
        writeNpy(image, output.out);
      }
      output.commit();
    } catch (IOException e) {
      throw FileErrors.naming(file, e);
    } catch (LinkageError e) {
      throw noDesktop(file, e);
    }
  }

  private static IOException noDesktop(Path file, LinkageError cause) {
    return new IOException(
        file + ": this format needs the module java.desktop; PGM, PPM and .npy work without it",
        cause);
  }

  /** Refuses a picture that is empty or cannot fit, before anything is allocated for it. */
  static void checkSize(long width, long height, int planes) throws IOException {
    double samples = (double) width * height * planes;
    if (width < 1 || height < 1 || samples > Require.MAX_ARRAY_LENGTH) {
      throw new IOException(
          "it claims "
              + width
              + " x "
              + height
              + " pixels, expected 1 to "
              + Require.MAX_ARRAY_LENGTH / planes
              + " in all");
    }
    if (samples * Double.BYTES > Runtime.getRuntime().maxMemory()) {
      throw FileErrors.tooLarge((long) samples * Double.BYTES);
    }
  }

  static Matrix[] planes(int width, int height, int count) throws IOException {
    try {
      return Pixels.planes(width, height, count);
    } catch (OutOfMemoryError e) {
      throw FileErrors.tooLarge((long) width * height * count * Double.BYTES);
    }
  }

  private static Image readNpy(InputFile in) throws IOException {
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
    checkSize(shape[1], shape[0], count);
    int height = (int) shape[0];
    int width = (int) shape[1];
    Matrix[] planes =
        count == 1 ? new Matrix[] {Matrix.wrap(values, height, width)} : planes(width, height, 3);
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

  private static void writeNpy(Image image, OutputStream out) throws IOException {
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
