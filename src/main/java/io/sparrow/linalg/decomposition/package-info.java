/** The drivers of the decompositions. Touches the kernels and {@code Matrix}. */
package io.sparrow.linalg.decomposition;
