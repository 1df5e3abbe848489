/** Draws curves into pixels. Uses linalg alone. */
package io.sparrow.image.plot;
