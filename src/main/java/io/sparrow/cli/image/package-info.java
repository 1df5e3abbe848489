/** The commands {@code denoise} and {@code inpaint}. It touches no other command. */
package io.sparrow.cli.image;
