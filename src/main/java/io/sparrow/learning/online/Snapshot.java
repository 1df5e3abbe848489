package io.sparrow.learning.online;

import io.sparrow.linalg.Matrix;

/**
 * A copy of a run at one moment.
 *
 * @param waiting the prepared signals that the update has not yet learned from
 */
record Snapshot(OnlineUpdate update, Matrix waiting, PassPosition position) {}
