package io.sparrow.bench;

import static io.sparrow.bench.Inputs.lowRank;

import io.sparrow.coding.WarmUp;
import io.sparrow.image.Denoiser;
import io.sparrow.image.Effort;
import io.sparrow.image.Image;
import io.sparrow.image.Inpainter;
import io.sparrow.image.NonLocalDenoiser;
import java.time.Duration;

/** Denoising and inpainting. */
final class ImageArea implements Area {
  private static final double SIGMA = 25;
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @Override
  public void declare(Catalogue catalogue) {
    catalogue.workload("denoise", () -> restore(true));
    catalogue.workload("inpaint", () -> restore(false));
    catalogue.workload(
        "non-local", () -> nonLocal(Effort.DEFAULT, Image.grey(lowRank(128, 128, 8)), 2));
    catalogue.gate("non-local");
    catalogue.job("non-local-simco", exchange -> againstSimCo(Image.grey(exchange.read("noisy"))));
    catalogue.job(
        "non-local-best", exchange -> bestAgainstDefault(Image.grey(exchange.read("noisy"))));
  }

  private static Runnable nonLocal(Effort effort, Image noisy, double sigma) {
    NonLocalDenoiser denoiser = NonLocalDenoiser.builder().effort(effort).build();
    return () -> denoiser.denoise(noisy, sigma);
  }

  /** The time of the default effort, and of the default {@link Denoiser}. */
  private static double[] againstSimCo(Image noisy) {
    Denoiser simCo = Denoiser.builder().build();
    Runnable groups = nonLocal(Effort.DEFAULT, noisy, SIGMA);
    Runnable atoms = () -> simCo.denoise(noisy, SIGMA);
    WarmUp.run(PATIENCE, groups);
    WarmUp.run(PATIENCE, atoms);
    return Turns.medianPair(groups, atoms, 5);
  }

  /** The time of the default effort, and of the best. */
  private static double[] bestAgainstDefault(Image noisy) {
    Runnable usual = nonLocal(Effort.DEFAULT, noisy, SIGMA);
    WarmUp.run(PATIENCE, usual);
    return Turns.medianPair(usual, nonLocal(Effort.BEST, noisy, SIGMA), 3);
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
