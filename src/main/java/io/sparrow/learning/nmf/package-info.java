/** NMF of signals in memory. Touches {@code run} and {@code atoms}, and no learner. */
package io.sparrow.learning.nmf;
