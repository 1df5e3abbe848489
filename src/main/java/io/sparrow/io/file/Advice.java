package io.sparrow.io.file;

import io.sparrow.io.ReadOptionException;
import io.sparrow.io.ReadOptionException.Option;
import java.io.IOException;
import java.util.List;

/** The read options that messages name, and the advice that several messages share. */
public final class Advice {
  public static final Option COLUMNS = new Option("columns");
  public static final Option ID_COLUMN = new Option("idColumn");
  public static final Option LABEL_COLUMN = new Option("labelColumn");
  public static final Option TIME_COLUMN = new Option("timeColumn");
  public static final Option TENSOR = new Option("tensor");

  private static final int NAMES_SHOWN = 8;

  private Advice() {}

  /** The array that the user has named among those of a file or, given null, the only one. */
  public static String choose(String name, List<String> names, String plural) throws IOException {
    if (name == null ? names.size() == 1 : names.contains(name)) {
      return name == null ? names.get(0) : name;
    }
    if (names.isEmpty()) {
      throw new IOException("it holds no " + plural);
    }
    List<String> alike =
        names.stream().filter(other -> name != null && other.contains(name)).toList();
    List<String> offered = alike.isEmpty() ? names : alike;
    String list = String.join(", ", offered.subList(0, Math.min(NAMES_SHOWN, offered.size())));
    String fault =
        name == null
            ? "it holds " + names.size() + " " + plural
            : "none of its " + plural + " is named " + FileErrors.quote(name);
    String more = offered.size() > NAMES_SHOWN ? ", ..." : "";
    throw new ReadOptionException(fault + "; pass ", TENSOR, " with one of " + list + more);
  }

  /** The failure for a doubt that an option settles either way. */
  public static ReadOptionException either(String doubt, String option, Object one, Object other) {
    return new ReadOptionException(
        doubt + "; pass ", new Option(option, one), " or ", new Option(option, other));
  }
}
