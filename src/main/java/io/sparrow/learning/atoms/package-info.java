/**
 * What learners do with atoms alike: where they start, their norms, and the choice of a signal to
 * replace one. Touches {@code run}, and no learner.
 */
package io.sparrow.learning.atoms;
