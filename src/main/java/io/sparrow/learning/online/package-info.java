/**
 * Online learning: running means of the codes, and atoms improved from them. Touches {@code run}
 * and {@code atoms}, and no learner.
 */
package io.sparrow.learning.online;
