package io.sparrow.linalg.check;

import io.sparrow.linalg.InvalidSettingException;
import io.sparrow.linalg.Matrix;

/**
 * Argument checks. Each throws {@link IllegalArgumentException} with the argument's name, its value
 * and what was expected, and allocates nothing when it passes.
 */
public final class Require {
  /** The longest array that every JVM allows. */
  public static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  private Require() {}

  public static InvalidSettingException failure(String name, Object value, String expected) {
    return new InvalidSettingException(name, "is " + value + ", expected " + expected);
  }

  public static int atLeast(String name, int value, int least) {
    if (value < least) {
      throw failure(name, value, "at least " + least);
    }
    return value;
  }

  public static int between(String name, int value, int least, int most) {
    if (value < least || value > most) {
      throw failure(name, value, least + " to " + most);
    }
    return value;
  }

  public static void equal(String name, int value, int expected) {
    if (value != expected) {
      throw failure(name, value, Integer.toString(expected));
    }
  }

  public static double positive(String name, double value) {
    if (!(value > 0 && Double.isFinite(value))) {
      throw failure(name, value, "a finite number above 0");
    }
    return value;
  }

  public static double nonNegative(String name, double value) {
    if (!(value >= 0 && Double.isFinite(value))) {
      throw failure(name, value, "a finite number, 0 or more");
    }
    return value;
  }

  /** Checks that {@code count} items from {@code start} on lie within {@code length}. */
  public static void range(String name, int length, int start, long count) {
    if (start < 0 || count < 0 || start + count > length) {
      throw new IllegalArgumentException(
          "the length of "
              + name
              + " is "
              + length
              + ", which cannot hold "
              + count
              + " from position "
              + start);
    }
  }

  /** Returns {@code rows * columns}, if one array can hold that many values. */
  public static int arrayLength(int rows, int columns) {
    long length = (long) atLeast("rows", rows, 0) * atLeast("columns", columns, 0);
    if (length > MAX_ARRAY_LENGTH) {
      throw new IllegalArgumentException(
          "a "
              + rows
              + " x "
              + columns
              + " matrix has "
              + length
              + " entries, over the limit of "
              + MAX_ARRAY_LENGTH);
    }
    return (int) length;
  }

  public static void shape(String name, Matrix matrix, int rows, int columns) {
    if (matrix.rows() != rows || matrix.columns() != columns) {
      throw failure(name, "a " + matrix, rows + " x " + columns);
    }
  }

  /** Checks for NaN and infinity. Rows and columns in the message count from 0. */
  public static void finite(String name, Matrix matrix) {
    for (int row = 0; row < matrix.rows(); row++) {
      finite(name, row, matrix.array(), matrix.rowStart(row), matrix.columns());
    }
  }

  /** Checks one row, whose number is only for the message. */
  public static void finite(String name, long row, double[] values, int offset, int length) {
    for (int column = 0; column < length; column++) {
      if (!Double.isFinite(values[offset + column])) {
        throw failure(
            name + " at row " + row + ", column " + column,
            values[offset + column],
            "a finite number");
      }
    }
  }

  /** Checks that an output shares no entry with an input. */
  public static void apart(String outputName, Matrix output, String inputName, Matrix input) {
    if (output.array() == input.array() && overlap(output, input)) {
      throw new IllegalArgumentException(
          outputName + " overlaps " + inputName + ", expected separate entries");
    }
  }

  /** Walks the rows of both in the order that they lie in the array. */
  private static boolean overlap(Matrix a, Matrix b) {
    int i = 0;
    int j = 0;
    while (i < a.rows() && j < b.rows() && a.columns() > 0 && b.columns() > 0) {
      if (a.rowStart(i) + a.columns() <= b.rowStart(j)) {
        i++;
      } else if (b.rowStart(j) + b.columns() <= a.rowStart(i)) {
        j++;
      } else {
        return true;
      }
    }
    return false;
  }
}
