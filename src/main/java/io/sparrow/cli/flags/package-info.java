/**
 * Tables of flags, the parser that follows them and the help that is made from them. It touches no
 * other package.
 */
package io.sparrow.cli.flags;
