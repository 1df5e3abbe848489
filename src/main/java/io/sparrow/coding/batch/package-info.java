/** Codes batches on several threads. Touches the API of {@code coding} alone. */
package io.sparrow.coding.batch;
