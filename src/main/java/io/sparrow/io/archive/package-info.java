/**
 * Zips of arrays: .npz matrices, and the archive that models are saved as. Touches {@code
 * io.array}, {@code io.rows} and {@code io.file}.
 */
package io.sparrow.io.archive;
