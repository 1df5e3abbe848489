/** Loops over rows and blocks of values. Touches {@code kernel.dispatch} alone. */
package io.sparrow.kernel.rows;
