package io.sparrow.io.internal;

import java.io.IOException;
import java.util.regex.Pattern;

/** Ids and labels in a table. What a spreadsheet would run or alter goes behind an apostrophe. */
final class TextCells {
  /** Integers that a spreadsheet keeps, and dates and times that it shows as they are meant. */
  private static final Pattern HARMLESS =
      Pattern.compile("0|-?[1-9]\\d{0,10}|\\d{4}-\\d\\d-\\d\\d([ T][-+\\d:.Z]+)?");

  private static final Pattern DECIMAL = Pattern.compile("-?(0|[1-9]\\d{0,10})\\.\\d+");
  private static final String MONTH =
      "(jan|feb|mar(ch)?|apr(il)?|may|june?|july?|aug|sept?|oct|nov|dec)";
  private static final Pattern ALTERED =
      Pattern.compile(
          "(?is)'*+(\\s*+[-=+@].*|[\t\r].*|true|false|[ $(.]*+\\d[-+\\d.,/:%e) ]*+([ap]m)?|"
              + MONTH
              + "[- ]?\\d+|\\d+[- ]"
              + MONTH
              + ")");
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[,;|\"\\p{Cntrl}]|^[ #]| $|^$");
  private static final Pattern WHOLE =
      Pattern.compile("\\+[1-9]\\d*|[-+]?(0|[1-9]\\d*)\\.(0+|\\d+[eE]\\+\\d\\d)");

  private TextCells() {}

  private static boolean needsGuard(String text) {
    return ALTERED.matcher(text).matches() && !HARMLESS.matcher(text).matches();
  }

  /** An id such as 0.25 is a time or a place, and stays a number. A label 1.10 is a name. */
  static String write(String text, boolean id) {
    boolean guard = needsGuard(text) && !(id && DECIMAL.matcher(text).matches());
    return quoted(guard ? "'" + text : text);
  }

  private static String quoted(String cell) {
    return NEEDS_QUOTES.matcher(cell).find() ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
  }

  static String unguarded(String cell) {
    return cell.startsWith("'") && needsGuard(cell.substring(1)) ? cell.substring(1) : cell;
  }

  static String id(Cells row, int column) throws IOException {
    if (row.get(column).indexOf('\ufffd') >= 0) {
      throw row.failure(column, " is not UTF-8 text; save the file as UTF-8");
    }
    return unguarded(row.get(column));
  }

  static String label(Cells row, int column) throws IOException {
    if (row.get(column).isEmpty()) {
      throw row.failure(column, " is empty, expected a label");
    }
    String text = id(row, column);
    return text.equals(row.get(column)) ? canonical(text) : text;
  }

  /** Spells +1, 1.0 and 1.000e+00 as 1, so that a class is the same in every format. */
  static String canonical(String label) {
    double value = WHOLE.matcher(label).matches() ? Numbers.plain(label, '.') : Double.NaN;
    return value % 1 == 0 && Math.abs(value) < 1e15 ? Long.toString((long) value) : label;
  }
}
