/**
 * The inner loops of support vector machines. Touches {@code kernel.dispatch} and {@code
 * kernel.rows}.
 */
package io.sparrow.kernel.svm;
