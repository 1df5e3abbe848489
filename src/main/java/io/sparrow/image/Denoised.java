package io.sparrow.image;

import io.sparrow.coding.Model;

/** The result of denoising. Threads may share it, and its getters allocate nothing. */
public final class Denoised {
  private final Image image;
  private final double sigma;
  private final Model model;

  Denoised(Image image, double sigma, Model model) {
    this.image = image;
    this.sigma = sigma;
    this.model = model;
  }

  /** New channels, neither rounded nor clipped, with the peak and the alpha of the input. */
  public Image image() {
    return image;
  }

  /** The standard deviation of the noise, as given or as estimated. */
  public double sigma() {
    return sigma;
  }

  /**
   * The atoms and the coder, for centred {@link Patches}. Colour atoms describe patches from which
   * each channel's own mean is removed.
   */
  public Model model() {
    return model;
  }
}
