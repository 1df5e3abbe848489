/**
 * One pass along a series: prepares its samples, slides a window over them and hands over what is
 * final. Uses the window, the solvers and the package's listener.
 */
package io.sparrow.series.pass;
