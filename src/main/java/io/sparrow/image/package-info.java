/** Denoising, inpainting and pictures of atoms. */
package io.sparrow.image;
