/**
 * Binary arrays: NumPy, IDX, WAV, .fvecs and .safetensors. Touches {@code io.rows} and {@code
 * io.file}.
 */
package io.sparrow.io.array;
