/**
 * What every format shares: rows in and out, the choice of columns, and gathering rows into a
 * matrix. Touches {@code io.file}.
 */
package io.sparrow.io.rows;
