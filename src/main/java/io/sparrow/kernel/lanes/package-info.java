/**
 * Loops for problems too small to fill a vector, which take one problem in each lane. Touches
 * {@code kernel.dispatch}.
 */
package io.sparrow.kernel.lanes;
