/** The lasso and the greedy coder within one window. Uses the window, the kernels and linalg. */
package io.sparrow.series.solver;
