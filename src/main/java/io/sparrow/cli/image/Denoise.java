package io.sparrow.cli.image;

import io.sparrow.cli.flags.Flag;
import io.sparrow.cli.flags.Syntax;
import io.sparrow.image.Denoised;
import io.sparrow.image.Denoiser;
import io.sparrow.image.Image;
import io.sparrow.image.ImageFiles;
import io.sparrow.image.Noise;
import io.sparrow.learning.KSvd;
import io.sparrow.learning.Mod;
import java.io.IOException;
import java.nio.file.Path;

/** Denoises an image with a dictionary learned from it. */
public final class Denoise extends ImageCommand {
  private static final Syntax SYNTAX =
      Syntax.of("denoise", "IMAGE")
          .usually("-o OUT")
          .about(
              "Remove Gaussian noise from a grey or colour image.",
              "Sigma is in the image's own units, 0 to 255 for 8 bits.")
          .flags(
              "Denoising",
              Flag.output("the output, in the format of its extension"),
              Flag.value("--sigma", "S", "the deviation of the noise; default: an estimate"),
              Flag.choice("--method", "simco|ksvd|mod|dct", "default: simco; dct learns nothing"),
              Flag.value("--clean", "IMAGE", "the original, against which PSNR is measured"),
              Flag.value("--add-noise", "S", "take IMAGE as the original, and add this noise"),
              Flag.value("--noisy-out", "FILE", "write the image with its added noise"),
              Flag.value("--model-out", "FILE", "save the dictionary that was learned"))
          .flags(PATCH_FLAGS)
          .example("camera.png -o denoised.png --add-noise 25 --seed 1");

  private Image original;

  @Override
  public Syntax syntax() {
    return SYNTAX;
  }

  @Override
  protected void run() throws IOException {
    args.require("-o");
    args.atMostOne("--clean", "--add-noise");
    if (args.given("--noisy-out")) {
      args.require("--add-noise");
    }
    requireModelNames("--model-out");
    Path file = args.operand(0);
    Path clean = args.input("--clean");
    double added = args.number("--add-noise", -1);
    double sigma = args.number("--sigma", added);
    String method = args.text("--method", "simco");
    Denoiser.Builder builder = configure(Denoiser.builder(), !method.equals("dct"));
    if (method.equals("ksvd")) {
      builder.learner(KSvd::builder);
    } else if (method.equals("mod")) {
      builder.learner(Mod::builder);
    }
    Denoiser denoiser = builder.build();
    start("--method " + method, file, "-o", "--noisy-out", "--model-out");

    denoise(denoiser, noisy(file, clean, added), sigma);
    reportPsnrAfter(original);
  }

  private Image noisy(Path file, Path clean, double added) throws IOException {
    Image image = read(file, clean == null && added < 0 ? 3 : 4, "-o", "--noisy-out");
    original = added < 0 ? readOriginal(clean, image) : image;
    Image noisy = added < 0 ? image : Noise.add(image, added, args.seed());
    if (args.given("--noisy-out")) {
      ImageFiles.write(outputs.draft("--noisy-out"), noisy);
    }
    return noisy;
  }

  private void denoise(Denoiser denoiser, Image noisy, double sigma) throws IOException {
    Denoised denoised = sigma < 0 ? denoiser.denoise(noisy) : denoiser.denoise(noisy, sigma);
    ImageFiles.write(outputs.draft("-o"), denoised.image());
    if (args.given("--model-out")) {
      denoised.model().save(outputs.draft("--model-out"));
    }
    terminal.result("sigma", (float) denoised.sigma());
    if (original != null) {
      terminal.rounded("psnr-before", Noise.psnr(original, noisy));
    }
  }
}
