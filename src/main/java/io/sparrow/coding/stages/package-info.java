/**
 * The steps of a model: its preparation, its layers and a linear encoder. Touches the kernels,
 * {@code linalg}, {@code Activation} and {@code coding.solver}.
 */
package io.sparrow.coding.stages;
