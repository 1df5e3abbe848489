/**
 * Joint coding: CCCP around ADMM. Touches the kernels, {@code linalg}, {@code Penalty}, {@code
 * coding.solver}, {@code coding.admm} and {@code coding.stages}.
 */
package io.sparrow.coding.joint;
