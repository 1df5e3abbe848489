package io.sparrow.image.nonlocal;

import io.sparrow.linalg.Parallelism;

/** The method, on one tile: a pilot estimate, then rounds that each remove a part of the noise. */
final class Refinement {
  /** The pilot's ridge, as a share of the noise's variance. */
  private static final float PILOT_RIDGE = 0.25f;

  /** A round's ridge, as a share of the variance of the noise that is left. */
  private static final float RIDGE = 1.2f;

  /** The noise that the rounds aim to leave falls evenly from this deviation to 0. */
  private static final float FIRST_GOAL = 0.85f;

  /** Keeps the ridge positive in a group that has already lost more than the goal. */
  private static final float LEAST_STEP = 0.04f;

  private Refinement() {}

  static void run(Tile tile, Plan plan, Parallelism parallelism, Runnable afterPass) {
    int width = tile.layout.width(), height = tile.layout.height();
    tile.start();

    // With the noisy group as its own model, this filter minimises Stein's estimate of the error.
    Grouping first = plan.pilot.within(width, height);
    new Sweep(tile, first, 0, parallelism)
        .run(
            (filter, corners) -> {
              filter.filter(corners, PILOT_RIDGE, 1 + PILOT_RIDGE);
              tile.visit(corners, first.count(), 0);
            },
            true);
    afterPass.run();

    int rounds = plan.rounds.size();
    for (int round = 1; round <= rounds; round++) {
      Grouping grouping = plan.rounds.get(round - 1).within(width, height);
      float goal = FIRST_GOAL * (1 - (float) round / rounds);
      new Sweep(tile, grouping, round, parallelism)
          .run(
              (filter, corners) -> {
                float left = Math.max(1 - tile.removedFrom(corners, grouping), goal + LEAST_STEP);
                float ridge = RIDGE * left * left;
                filter.filter(corners, ridge, ridge);
                tile.visit(corners, grouping.count(), 1 - goal / left);
              },
              false);
      afterPass.run();
    }
  }
}
