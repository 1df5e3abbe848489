package io.sparrow.series.solver;

import java.util.function.DoublePredicate;

/**
 * When the greedy coder stops.
 *
 * @param events the most events in the whole series
 * @param energyPerSample the squared residual that may be left, per sample so far
 * @param admits sees the strength of each event to come, which never rises within a window
 */
public record GreedyBudget(long events, double energyPerSample, DoublePredicate admits) {}
