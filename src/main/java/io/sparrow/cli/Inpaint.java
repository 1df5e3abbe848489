package io.sparrow.cli;

import io.sparrow.image.Image;
import io.sparrow.image.ImageFiles;
import io.sparrow.image.Inpainter;
import java.io.IOException;
import java.nio.file.Path;

/** Fills in the missing pixels of an image with a dictionary learned from the others. */
final class Inpaint extends ImageCommand {

  @Override
  void run() throws IOException {
    args.require("--mask");
    args.require("-o");
    Path file = args.operand(0);
    Path mask = args.input("--mask");
    Path clean = args.input("--clean");
    Inpainter inpainter = configure(Inpainter.builder(), true).build();
    start("inpaint", file + " with " + mask, "-o");

    Image damaged = read(file, 8, "-o");
    Image original = readOriginal(clean, damaged);
    ImageFiles.write(outputs.draft("-o"), inpainter.inpaint(damaged, ImageFiles.read(mask)));
    reportPsnrAfter(original);
  }
}
