package io.sparrow.image;

/** How much time a {@link NonLocalDenoiser} spends for a cleaner result. */
public enum Effort {
  /** Two rounds and a narrow search, for previews and very large photos. */
  FAST,

  /** Five rounds, which give most of what there is to gain. */
  DEFAULT,

  /** Twelve rounds and a wide search. */
  BEST
}
