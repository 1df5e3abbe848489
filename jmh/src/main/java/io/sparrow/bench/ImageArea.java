package io.sparrow.bench;

import static io.sparrow.bench.Inputs.lowRank;

import io.sparrow.image.Denoiser;
import io.sparrow.image.Image;
import io.sparrow.image.Inpainter;

/** Denoising and inpainting. */
final class ImageArea implements Area {
  @Override
  public void declare(Catalogue catalogue) {

    catalogue.workload("denoise", () -> restore(true));
    catalogue.workload("inpaint", () -> restore(false));
  }

  private static Runnable restore(boolean denoise) {
    Image image = Image.grey(lowRank(128, 128, 8));
    if (denoise) {
      Denoiser denoiser = Denoiser.builder().iterations(2).build();
      return () -> denoiser.denoise(image, 2);
    }
    Image mask = Image.grey(Inputs.halfObserved(128, 128));
    Inpainter inpainter = Inpainter.builder().iterations(2).build();
    return () -> inpainter.inpaint(image, mask);
  }
}
