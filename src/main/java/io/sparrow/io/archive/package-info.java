/** The zip of arrays that models are saved as. Touches {@code io.array} and {@code io.file}. */
package io.sparrow.io.archive;
