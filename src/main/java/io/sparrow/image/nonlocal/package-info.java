/**
 * Non-local denoising, after Herbreteau and Kervrann. It works in single precision on values whose
 * noise has deviation 1. Touches {@code Image}, {@code Effort}, {@code kernel}, {@code linalg} and
 * {@code linalg.parallel}.
 */
package io.sparrow.image.nonlocal;
