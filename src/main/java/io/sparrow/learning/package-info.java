/** The dictionary learners. Each is immutable settings, made by a builder. */
package io.sparrow.learning;
