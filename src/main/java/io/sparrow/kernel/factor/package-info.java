/**
 * The inner steps of Cholesky, QR and triangular solves. Touches {@code kernel.dispatch}, {@code
 * kernel.rows} and {@code kernel.gemm}.
 */
package io.sparrow.kernel.factor;
