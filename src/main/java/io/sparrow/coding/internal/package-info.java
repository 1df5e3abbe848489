/** Coding machinery that the learners share. Not exported. */
package io.sparrow.coding.internal;
