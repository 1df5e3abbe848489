package io.sparrow.image.nonlocal;

/** Maps an image's values to a scale on which their noise has deviation 1, and back. */
public interface Stabiliser {
  double forward(double value);

  /** The estimate of a clean value, from the noisy one and its change on the stable scale. */
  double restore(double noisy, double change);

  /** For noise of variance gain·(value − black) + sigma², which must not be 0 throughout. */
  static Stabiliser of(double gain, double sigma, double black) {
    return gain > Anscombe.LEAST_GAIN * sigma
        ? new Anscombe(gain, sigma / gain * (sigma / gain), black)
        : new Scaling(sigma);
  }

  /** For Gaussian noise. */
  record Scaling(double sigma) implements Stabiliser {
    @Override
    public double forward(double value) {
      return value / sigma;
    }

    @Override
    public double restore(double noisy, double change) {
      return noisy + sigma * change;
    }
  }

  /**
   * The generalised Anscombe transform, with the closed form of its unbiased inverse from Mäkitalo
   * and Foi, "Optimal Inversion of the Generalized Anscombe Transformation for Poisson-Gaussian
   * Noise". The variance is that of the Gaussian part, counted in photons.
   */
  record Anscombe(double gain, double variance, double black) implements Stabiliser {
    /** With a gain below this share of sigma, the transform is a scaling that loses digits. */
    private static final double LEAST_GAIN = 1e-8;

    /** The transform of darkness, where the inverse is 0. */
    private static final double DARK = Math.sqrt(1.5);

    @Override
    public double forward(double value) {
      return 2 * Math.sqrt(Math.max(0, (value - black) / gain + 0.375 + variance));
    }

    @Override
    public double restore(double noisy, double change) {
      double root = Math.max(DARK, forward(noisy) + change);
      double correction = (DARK / 4 + (-1.375 + 0.625 * DARK / root) / root) / root;
      return black + gain * (root * root / 4 + correction - 0.125 - variance);
    }
  }
}
