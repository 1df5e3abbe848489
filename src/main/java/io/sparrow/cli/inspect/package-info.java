/**
 * The command {@code inspect}, which describes any file. It may touch the commands that write them.
 */
package io.sparrow.cli.inspect;
