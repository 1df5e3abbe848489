/** A stretch of a series with its code and correlations. Uses the kernels and linalg alone. */
package io.sparrow.series.window;
