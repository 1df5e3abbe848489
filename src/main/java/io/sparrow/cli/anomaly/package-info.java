/** The commands {@code calibrate} and {@code score}. It touches no other command. */
package io.sparrow.cli.anomaly;
