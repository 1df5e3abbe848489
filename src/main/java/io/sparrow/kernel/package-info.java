/**
 * Unchecked loops on flat arrays. Each family of kernels is an interface with a Vector API
 * implementation and a scalar twin. Not exported.
 */
package io.sparrow.kernel;
