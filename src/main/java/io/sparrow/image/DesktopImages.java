package io.sparrow.image;

import io.sparrow.io.file.FileErrors;
import io.sparrow.io.file.InputFile;
import io.sparrow.linalg.Matrix;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.WritableRaster;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.zip.CRC32;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** The formats of ImageIO. No other class names java.desktop, so the rest loads without it. */
final class DesktopImages {
  private static final int PNG_END = 0x49454e44;
  private static final int PNG_TRANSPARENCY = 0x74524e53;

  private DesktopImages() {}

  static Image read(InputFile in) throws IOException {
    boolean png = in.startsWith("\u0089PNG");
    long needed = 0;
    try {
      byte[] file = in.readAllBytes();
      int clearGrey = png ? checkPng(ByteBuffer.wrap(file)) : -1;
      ImageInputStream stream = new MemoryCacheImageInputStream(new ByteArrayInputStream(file));
      Iterator<ImageReader> readers = ImageIO.getImageReaders(stream);
      if (!readers.hasNext()) {
        throw new IOException("it is not an image in a known format, such as PNG, PGM or .npy");
      }
      ImageReader reader = readers.next();
      try {
        reader.setInput(stream, true, true);
        int width = reader.getWidth(0);
        int height = reader.getHeight(0);
        if (png && (long) width * height / 8 > (long) file.length * InputFile.MAX_INFLATION) {
          throw FileErrors.cutShort(width + " x " + height + " pixels");
        }
        ImageFiles.checkSize(width, height, 1);
        needed = (long) width * height * Double.BYTES;
        // Where a JPEG's data stops early, its decoder only warns and paints the rest grey.
        String[] warning = {null};
        reader.addIIOReadWarningListener(
            (source, text) ->
                warning[0] = text.matches(".*(Trunc|remature).*") ? text : warning[0]);
        BufferedImage decoded = reader.read(0);
        if (warning[0] != null) {
          throw new EOFException();
        }
        Image image = convert(decoded);
        return clearGrey < 0 ? image : withClearGrey(image, clearGrey);
      } finally {
        reader.dispose();
      }
    } catch (RuntimeException e) {
      throw new IOException("the file is corrupt: its decoder failed with " + e, e);
    } catch (OutOfMemoryError e) {
      throw FileErrors.tooLarge(Math.max(needed, Runtime.getRuntime().freeMemory()));
    }
  }

  /**
   * Verifies the checksums, which ImageIO skips. Returns the transparent level of a grey file of
   * under 8 bits, scaled to 255 as ImageIO scales only the samples, or else -1.
   */
  private static int checkPng(ByteBuffer file) throws IOException {
    int clearGrey = -1;
    for (int chunk = 8, type = 0; type != PNG_END; ) {
      int room = file.limit() - chunk - 12;
      int length = room < 0 ? -1 : file.getInt(chunk);
      if (length < 0 || length > room) {
        throw new EOFException();
      }
      CRC32 checksum = new CRC32();
      checksum.update(file.array(), chunk + 4, length + 4);
      if ((int) checksum.getValue() != file.getInt(chunk + 8 + length)) {
        throw new IOException("the file is corrupt: a PNG checksum is wrong");
      }
      type = file.getInt(chunk + 4);
      if (type == PNG_TRANSPARENCY && file.get(25) == 0 && file.get(24) < 8) {
        clearGrey = file.getShort(chunk + 8) * 255 / ((1 << file.get(24)) - 1);
      }
      chunk += length + 12;
    }
    return clearGrey;
  }

  private static Image withClearGrey(Image image, int level) {
    Matrix alpha = image.channel(0).copy();
    double[] values = alpha.array();
    for (int i = 0; i < values.length; i++) {
      values[i] = values[i] == level ? 0 : 255;
    }
    return image.withAlpha(alpha);
  }

  private static Image convert(BufferedImage image) throws IOException {
    image.coerceData(false);
    ColorModel model = image.getColorModel();
    int space = model.getColorSpace().getType();
    // Palettes and inks go through getRGB. It would apply a gamma curve to grey samples.
    boolean direct =
        !(model instanceof IndexColorModel)
            && (space == ColorSpace.TYPE_GRAY || space == ColorSpace.TYPE_RGB);
    int colours = space == ColorSpace.TYPE_GRAY || hasGreyPalette(model) ? 1 : 3;
    int bits = direct ? model.getComponentSize(0) : 8;
    if (bits > 16 || model.getTransferType() == DataBuffer.TYPE_SHORT) {
      throw new IOException("its samples are signed or of more than 16 bits; save it as .npy");
    }
    int peak = bits > 8 ? 65535 : 255;
    int width = image.getWidth();
    Matrix[] planes =
        ImageFiles.planes(width, image.getHeight(), colours + (model.hasAlpha() ? 1 : 0));
    int[] row = new int[width];
    for (int y = 0; y < image.getHeight(); y++) {
      if (!direct) {
        image.getRGB(0, y, width, 1, row, 0, width);
      }
      for (int c = 0; c < planes.length; c++) {
        int white = direct ? (1 << model.getComponentSize(c)) - 1 : 255;
        int shift = direct ? 0 : c == colours ? 24 : 16 - 8 * c;
        if (direct) {
          image.getRaster().getSamples(0, y, width, 1, c, row);
        }
        double scale = (double) peak / white;
        double[] values = planes[c].array();
        for (int x = 0; x < width; x++) {
          values[y * width + x] = (row[x] >> shift & white) * scale;
        }
      }
    }
    Image opaque = Image.of(peak, Arrays.copyOf(planes, colours));
    return model.hasAlpha() ? opaque.withAlpha(planes[colours]) : opaque;
  }

  private static boolean hasGreyPalette(ColorModel model) {
    if (!(model instanceof IndexColorModel palette)) {
      return false;
    }
    for (int i = 0; i < palette.getMapSize(); i++) {
      if ((palette.getRGB(i) & 0xffffff) != palette.getBlue(i) * 0x010101) {
        return false;
      }
    }
    return true;
  }

  static void write(Image image, String format, OutputStream out) throws IOException {
    if (!ImageIO.getImageWritersByFormatName(format).hasNext()) {
      throw new IOException("its extension names no image format; use .png, .pgm, .ppm or .npy");
    }
    int colours = image.channelCount();
    boolean alpha = image.alpha().isPresent();
    boolean deep = image.peak() > 255;
    ColorModel model =
        new ComponentColorModel(
            ColorSpace.getInstance(colours == 1 ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB),
            alpha,
            false,
            alpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE,
            deep ? DataBuffer.TYPE_USHORT : DataBuffer.TYPE_BYTE);
    WritableRaster raster = model.createCompatibleWritableRaster(image.width(), image.height());
    int[] row = new int[image.width()];
    for (int c = 0; c < raster.getNumBands(); c++) {
      Matrix plane = c < colours ? image.channel(c) : image.alpha().orElseThrow();
      for (int y = 0; y < image.height(); y++) {
        for (int x = 0; x < row.length; x++) {
          row[x] = image.sample(plane.array()[plane.rowStart(y) + x], deep ? 65535 : 255);
        }
        raster.setSamples(0, y, row.length, 1, c, row);
      }
    }
    try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
      if (((deep || alpha) && !format.matches("png|tiff?"))
          || !ImageIO.write(new BufferedImage(model, raster, false, null), format, stream)) {
        throw new IOException("." + format + " cannot hold this image's depth or alpha; use .png");
      }
    }
  }
}
