/** Matrix and label files. */
package io.sparrow.io;
