/** The steps of learning that change the atoms. Uses the window's tables and the events. */
package io.sparrow.series.atoms;
