/** Classifiers on signals or their codes, and cross-validation. */
package io.sparrow.classify;
