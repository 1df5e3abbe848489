/** Matrix and label files, and streams of signals. */
package io.sparrow.io;
