/**
 * The lasso and its family, by an active set or by ADMM. Touches the kernels, {@code linalg},
 * {@code coding.solver} and {@code coding.admm}.
 */
package io.sparrow.coding.lasso;
