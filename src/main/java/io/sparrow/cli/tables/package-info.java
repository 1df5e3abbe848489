/**
 * Opens signals, masks, labels and models as the flags for tables say. It may touch {@code flags}
 * and {@code terminal}, and knows no command.
 */
package io.sparrow.cli.tables;
