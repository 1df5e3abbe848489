package io.sparrow.linalg.check;

import io.sparrow.linalg.InvalidSettingException;

/** The argument checks that know no matrix, so that a matrix can use them itself. */
public class SizeChecks {
  /** The longest array that every JVM allows. */
  public static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  SizeChecks() {}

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

  public static void shape(
      String name, int rows, int columns, int expectedRows, int expectedColumns) {
    if (rows != expectedRows || columns != expectedColumns) {
      throw failure(
          name, "a " + rows + " x " + columns + " matrix", expectedRows + " x " + expectedColumns);
    }
  }

  public static IllegalArgumentException overlap(String outputName, String inputName) {
    return new IllegalArgumentException(
        outputName + " overlaps " + inputName + ", expected separate entries");
  }
}
