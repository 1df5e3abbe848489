/**
 * Unchecked loops on flat arrays, in one room for each use. Each family of kernels is a class in
 * plain loops, which a twin on the Vector API overrides. Not exported.
 */
package io.sparrow.kernel;
