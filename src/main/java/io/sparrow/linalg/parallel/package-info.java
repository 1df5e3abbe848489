/**
 * Splits work among the threads of a caller, and keeps them apart. Touches the API of {@code
 * linalg} alone.
 */
package io.sparrow.linalg.parallel;
