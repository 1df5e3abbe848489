/**
 * What every fit has: its settings, its clock and stopping rules, and passes over its signals.
 * Touches no other room of {@code learning}, and no learner.
 */
package io.sparrow.learning.run;
