/**
 * SimCO, K-SVD and MOD: one loop, and a dictionary update for each. Touches {@code run} and {@code
 * atoms}, and no learner.
 */
package io.sparrow.learning.alternating;
