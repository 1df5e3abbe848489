package io.sparrow.cli;

import io.sparrow.image.Image;
import io.sparrow.image.ImageFiles;
import io.sparrow.image.Inpainter;
import java.io.IOException;
import java.nio.file.Path;

/** Fills in the missing pixels of an image with a dictionary learned from the others. */
final class Inpaint extends ImageCommand {

  Inpaint() {
    super(
        "inpaint IMAGE --mask MASK -o OUT",
        "Fill in the missing pixels of a grey or colour image.\nMASK is an image of the same size, black where a pixel is missing.",
        "inpaint scratched.png --mask mask.png -o mended.png");
    accept("Inpainting", Flag.OUTPUT, Flag.MASK, Flag.CLEAN);
    acceptPatchFlags();
  }

  @Override
  void run() throws IOException {
    args.require(Flag.MASK);
    args.require(Flag.OUTPUT);
    Path file = args.operand(0);
    Path mask = args.input(Flag.MASK);
    Path clean = args.input(Flag.CLEAN);
    Inpainter inpainter = configure(Inpainter.builder(), true).build();
    start("inpaint", file + " with " + mask, Flag.OUTPUT);

    Image damaged = read(file, 8, Flag.OUTPUT);
    Image original = readOriginal(clean, damaged);
    ImageFiles.write(outputs.draft(Flag.OUTPUT), inpainter.inpaint(damaged, ImageFiles.read(mask)));
    reportPsnrAfter(original);
  }
}
