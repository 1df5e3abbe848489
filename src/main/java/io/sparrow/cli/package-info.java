/**
 * The command line: parses arguments, calls the library and prints. Not exported. The rooms {@code
 * flags}, {@code terminal}, {@code command} and {@code tables} serve every command; each of the
 * others holds the commands of one job, with their flags.
 */
package io.sparrow.cli;
