/**
 * Unchecked loops on flat arrays. Each family of kernels is a class in plain loops, which a twin on
 * the Vector API overrides. Not exported.
 */
package io.sparrow.kernel;
