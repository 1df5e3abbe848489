/**
 * The layers that a deep model applies before its coder. Touches the kernels and {@code linalg}.
 */
package io.sparrow.coding.layers;
