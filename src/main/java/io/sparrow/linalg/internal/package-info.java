/** Machinery that the packages above share. Not exported. */
package io.sparrow.linalg.internal;
