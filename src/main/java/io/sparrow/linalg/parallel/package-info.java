/** Splits work among the threads of a caller. Touches the API of {@code linalg} alone. */
package io.sparrow.linalg.parallel;
