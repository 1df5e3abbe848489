/** Which form of a kernel runs, and the training of the vector forms. Touches no other room. */
package io.sparrow.kernel.dispatch;
