/**
 * The commands {@code train} and {@code predict}. Of the other commands it may touch {@code coding}
 * and {@code learning}.
 */
package io.sparrow.cli.classify;
