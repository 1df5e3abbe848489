/**
 * The greedy coders: OMP, ORMP, Subspace Pursuit and simultaneous OMP. Touches the kernels, {@code
 * linalg} and {@code coding.solver}.
 */
package io.sparrow.coding.greedy;
