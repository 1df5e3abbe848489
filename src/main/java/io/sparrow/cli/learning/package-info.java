/**
 * The command {@code learn}, and the flags that choose a learner and a preparation. Of the other
 * commands it may touch {@code coding}.
 */
package io.sparrow.cli.learning;
