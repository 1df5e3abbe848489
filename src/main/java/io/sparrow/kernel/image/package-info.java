/** The inner loops of non-local denoising, in single precision. Touches {@code kernel.dispatch}. */
package io.sparrow.kernel.image;
