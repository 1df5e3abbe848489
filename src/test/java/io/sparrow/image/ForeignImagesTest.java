package io.sparrow.image;

import static io.sparrow.io.Fixtures.assertRefused;
import static io.sparrow.io.Fixtures.assertRows;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sparrow.io.Fixtures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Images of 16 x 16 pixels that Pillow wrote give their stored values, or a message. */
class ForeignImagesTest {
  @TempDir Path folder;

  private Path file(String name) throws IOException {
    return Files.write(folder.resolve(name), Fixtures.resource("images/" + name));
  }

  private void assertChannels(String name, IntUnaryOperator... channels) throws IOException {
    Image image = ImageFiles.read(file(name));
    assertEquals(channels.length, image.channelCount(), name);
    for (int c = 0; c < channels.length; c++) {
      double[] expected = IntStream.range(0, 256).map(channels[c]).asDoubleStream().toArray();
      assertArrayEquals(expected, image.channel(c).array(), name);
    }
  }

  @Test
  void noProfileIsApplied() throws IOException {
    for (String name :
        List.of("plain.jpg", "profile.jpg", "profile.png", "profile.tif", "profile-jpeg.tif")) {
      assertChannels(name, i -> 10, i -> 245, i -> 5);
    }
  }

  @Test
  void inksGainNoGammaCurve() throws IOException {
    for (String name : List.of("cmyk.jpg", "cmyk.tif")) {
      assertChannels(name, i -> 128, i -> 127, i -> 64);
    }
    assertChannels("cmyk-black.tif", i -> 153, i -> 122, i -> 0);
  }

  @Test
  void palettesAreExact() throws IOException {
    for (String name : List.of("palette.tif", "palette.gif", "palette.bmp")) {
      assertChannels(name, i -> i, i -> 255 - i, i -> 7 * i % 256);
    }
  }

  @Test
  void predictorsAreUndone() throws IOException {
    assertChannels("predictor-8.tif", i -> i);
    assertChannels("predictor-16.tif", i -> 257 * i);
    assertChannels("predictor-16-deflate.tif", i -> 257 * i);
  }

  @Test
  void bitsAreBlackAndWhite() throws IOException {
    Path plain =
        Files.writeString(folder.resolve("a"), "P1 11 2\n# c\n01111111111\n1 0 111111111\n");
    for (Path file : List.of(file("bits.pbm"), file("bits.tif"), plain)) {
      assertRows(
          "[[255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0]]",
          ImageFiles.read(file).channel(0));
    }
  }

  @Test
  void aPreviewIsNoPage() throws IOException {
    ByteBuffer tiff =
        ByteBuffer.wrap(Fixtures.resource("images/pages.tif")).order(ByteOrder.LITTLE_ENDIAN);
    // The first page's last tag, which has its default value, becomes the mark of a preview.
    int last = tiff.getInt(4) + 2 + 12 * (tiff.getShort(tiff.getInt(4)) - 1);
    tiff.putShort(last, (short) 254).putShort(last + 2, (short) 4).putInt(last + 8, 1);
    Image turned = ImageFiles.read(Files.write(folder.resolve("a"), tiff.array()));
    assertRows("[[15, 31, 47]]", turned.channel(0).block(0, 0, 1, 3));
  }

  @Test
  void whatCannotBeReadAsStoredIsNamed() throws IOException {
    Map<String, String> causes =
        Map.of(
            "pages.tif",
            "2 pages",
            "pages.gif",
            "2 frames",
            "pages.png",
            "2 frames",
            "big.tif",
            "BigTIFF, which the JDK cannot read; save it as PNG",
            "ramp.webp",
            "WebP, which the JDK cannot read; save it as PNG",
            "zstd.tif",
            "save it as PNG",
            "lab.tif",
            "Lab",
            "cmyk-jpeg.tif",
            "CMYK",
            "palette-alpha.tif",
            "palette with alpha");
    for (var cause : causes.entrySet()) {
      Path file = file(cause.getKey());
      assertRefused(file, cause.getValue(), () -> ImageFiles.read(file));
    }
  }
}
