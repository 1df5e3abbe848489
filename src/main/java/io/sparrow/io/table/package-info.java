/** Text: tables, LIBSVM and lists of labels. Touches {@code io.rows} and {@code io.file}. */
package io.sparrow.io.table;
