package io.sparrow.io.file;

import io.sparrow.io.ReadOptionException;
import io.sparrow.io.ReadOptionException.Option;

/** The read options that messages name, and the advice that several messages share. */
public final class Advice {
  public static final Option COLUMNS = new Option("columns");
  public static final Option ID_COLUMN = new Option("idColumn");
  public static final Option LABEL_COLUMN = new Option("labelColumn");

  private Advice() {}

  /** The failure for a doubt that an option settles either way. */
  public static ReadOptionException either(String doubt, String option, Object one, Object other) {
    return new ReadOptionException(
        doubt + "; pass ", new Option(option, one), " or ", new Option(option, other));
  }
}
