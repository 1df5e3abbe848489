/** Joint coding: ADMM, and CCCP around it. Touches the kernels and {@code linalg}. */
package io.sparrow.coding.joint;
