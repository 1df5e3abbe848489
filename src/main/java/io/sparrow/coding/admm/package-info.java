/**
 * ADMM and its cached factors, for the lasso and joint coding. Touches the kernels and {@code
 * linalg}.
 */
package io.sparrow.coding.admm;
