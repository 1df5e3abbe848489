/**
 * What every command goes through: its threads, its drafted outputs and its failure. It may touch
 * {@code flags} and {@code terminal}, and knows no command.
 */
package io.sparrow.cli.command;
