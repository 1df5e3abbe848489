/**
 * The commands {@code encode} and {@code decode}, and the flags that choose a coder. It touches no
 * other command.
 */
package io.sparrow.cli.coding;
