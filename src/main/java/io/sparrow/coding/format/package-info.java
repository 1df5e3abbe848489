/**
 * The entries of a model file. Touches {@code io.archive}, and of {@code coding} only what is
 * public.
 */
package io.sparrow.coding.format;
