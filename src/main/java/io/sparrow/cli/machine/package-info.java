/**
 * The commands {@code info} and {@code bench}, about the machine and the jar. It touches no other
 * command.
 */
package io.sparrow.cli.machine;
