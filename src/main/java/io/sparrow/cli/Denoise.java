package io.sparrow.cli;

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
final class Denoise extends ImageCommand {

  private Image original;

  Denoise() {
    super(
        "denoise IMAGE -o OUT",
        "Remove Gaussian noise from a grey or colour image.\nSigma is in the image's own units, 0 to 255 for 8 bits.",
        "denoise camera.png -o denoised.png --add-noise 25 --seed 1");
    accept(
        "Denoising",
        Flag.OUTPUT,
        Flag.SIGMA,
        Flag.PATCH_METHOD,
        Flag.CLEAN,
        Flag.ADD_NOISE,
        Flag.NOISY_OUT,
        Flag.MODEL_OUT);
    acceptPatchFlags();
  }

  @Override
  void run() throws IOException {
    args.require(Flag.OUTPUT);
    args.atMostOne(Flag.CLEAN, Flag.ADD_NOISE);
    if (args.given(Flag.NOISY_OUT)) {
      args.require(Flag.ADD_NOISE);
    }
    requireModelNames(Flag.MODEL_OUT);
    Path file = args.operand(0);
    Path clean = args.input(Flag.CLEAN);
    double added = args.number(Flag.ADD_NOISE, -1);
    double sigma = args.number(Flag.SIGMA, added);
    String method = args.text(Flag.PATCH_METHOD, "simco");
    Denoiser.Builder builder = configure(Denoiser.builder(), !method.equals("dct"));
    if (method.equals("ksvd")) {
      builder.learner(KSvd::builder);
    } else if (method.equals("mod")) {
      builder.learner(Mod::builder);
    }
    Denoiser denoiser = builder.build();
    start("--method " + method, file, Flag.OUTPUT, Flag.NOISY_OUT, Flag.MODEL_OUT);

    denoise(denoiser, noisy(file, clean, added), sigma);
    reportPsnrAfter(original);
  }

  private Image noisy(Path file, Path clean, double added) throws IOException {
    Image image = read(file, clean == null && added < 0 ? 3 : 4, Flag.OUTPUT, Flag.NOISY_OUT);
    original = added < 0 ? readOriginal(clean, image) : image;
    Image noisy = added < 0 ? image : Noise.add(image, added, args.seed());
    if (args.given(Flag.NOISY_OUT)) {
      ImageFiles.write(outputs.draft(Flag.NOISY_OUT), noisy);
    }
    return noisy;
  }

  private void denoise(Denoiser denoiser, Image noisy, double sigma) throws IOException {
    Denoised denoised = sigma < 0 ? denoiser.denoise(noisy) : denoiser.denoise(noisy, sigma);
    ImageFiles.write(outputs.draft(Flag.OUTPUT), denoised.image());
    if (args.given(Flag.MODEL_OUT)) {
      denoised.model().save(outputs.draft(Flag.MODEL_OUT));
    }
    terminal.result("sigma", (float) denoised.sigma());
    if (original != null) {
      terminal.rounded("psnr-before", Noise.psnr(original, noisy));
    }
  }
}
