/**
 * The matrix product: packing, register tiles and the loops around them. Touches {@code
 * kernel.dispatch} and {@code kernel.rows}.
 */
package io.sparrow.kernel.gemm;
