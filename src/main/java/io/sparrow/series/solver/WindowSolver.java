package io.sparrow.series.solver;

/** Codes the open part of one window, each time that more of a series has entered it. */
public interface WindowSolver {
  /** The positions from {@code firstNew} to the window's end have just opened. */
  void solve(int firstNew, boolean seriesEnds);
}
