package io.sparrow.learning.online;

import io.sparrow.linalg.Matrix;
import java.util.List;

/**
 * A copy of a run at one moment.
 *
 * @param waiting the prepared signals that the update has not yet learned from
 */
record Snapshot(
    OnlineUpdate update, Matrix waiting, PassPosition position, List<String> headings) {}
