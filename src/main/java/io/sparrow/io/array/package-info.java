/** Binary arrays: NumPy and IDX. Touches {@code io.file}. */
package io.sparrow.io.array;
