/** The inner loops of greedy coding. Touches {@code kernel.dispatch} and {@code kernel.rows}. */
package io.sparrow.kernel.pursuit;
