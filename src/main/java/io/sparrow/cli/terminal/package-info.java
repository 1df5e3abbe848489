/** Results, warnings and progress on the two output streams. It knows no command. */
package io.sparrow.cli.terminal;
