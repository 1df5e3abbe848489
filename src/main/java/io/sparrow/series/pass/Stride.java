package io.sparrow.series.pass;

import io.sparrow.series.window.ShiftedAtoms;

/**
 * How a window moves along a series.
 *
 * @param hop the positions that open before each solve
 * @param lookahead the positions that stay open after it
 */
public record Stride(int hop, int lookahead) {
  private static final int STRETCH_ENTRIES = 1 << 18;

  /** In atom lengths. An event's pull on its neighbours' neighbours has died out long before. */
  private static final int OFFLINE_LOOKAHEAD = 16;

  /** Long stretches, but no longer than a series of at most this many samples needs. */
  public static Stride offline(ShiftedAtoms atoms, long samples) {
    int lookahead = OFFLINE_LOOKAHEAD * atoms.length;
    int widest = Math.max(atoms.count, atoms.channels);
    int hop = Math.max(STRETCH_ENTRIES / widest, 2 * lookahead);
    return samples < hop ? new Stride((int) samples + 1, 0) : new Stride(hop, lookahead);
  }

  /** So that an event is final once this many more positions fit after it. */
  public static Stride live(int positionsToSpare) {
    int hop = 1 + positionsToSpare / 2;
    return new Stride(hop, positionsToSpare + 1 - hop);
  }
}
