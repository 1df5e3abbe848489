package io.sparrow.io;

import io.sparrow.io.ReadOptionException.Option;
import io.sparrow.io.file.Advice;
import io.sparrow.io.file.FileErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The columns that the user's options pick, as positions from 0, or -1 for none. */
final class Selection {
  private static final String POSITIONS = "#?\\d{1,9}(-\\d{0,9})?";

  final int id;
  final int label;

  /** The heading of the ids, or null if there are none. */
  final String idName;

  int[] values;

  /** The headings of the values, if there is a header. */
  final List<String> headings = new ArrayList<>();

  private final ReadOptions options;
  private final Cells header;
  private final int width;

  /** The header is null for a file that has none. */
  Selection(ReadOptions options, Cells header, int width) throws IOException {
    this.options = options;
    this.header = header;
    this.width = width;
    id = single(Advice.ID_COLUMN, options.idColumn);
    label = single(Advice.LABEL_COLUMN, options.labelColumn);
    boolean headed = header != null && !header.get(id).isEmpty();
    idName = id < 0 ? null : headed ? heading(header, id) : "id";
  }

  /** A heading by which the options name a column, and so imply a header, or null. */
  static String namedHeading(ReadOptions options) {
    for (String option : new String[] {options.columns, options.idColumn, options.labelColumn}) {
      for (String item : option == null ? new String[0] : option.split(",")) {
        if (!item.trim().matches(POSITIONS)) {
          return item.trim();
        }
      }
    }
    return null;
  }

  /** Settles {@link #values}. The columns that are left out still count if they are named. */
  void pickValues(BitSet leftOut) throws IOException {
    List<Integer> picked = new ArrayList<>();
    if (options.columns != null) {
      for (String item : options.columns.split(",", -1)) {
        picked.addAll(find(Advice.COLUMNS, item.trim()));
      }
    }
    values = new int[options.columns == null ? width : picked.size()];
    int count = 0;
    for (int i = 0; i < values.length; i++) {
      int column = options.columns == null ? i : picked.get(i);
      // A label among the values would give the answer away, so it is left out even if picked.
      if (column != label && (options.columns != null || (column != id && !leftOut.get(column)))) {
        values[count++] = column;
        if (header != null) {
          headings.add(heading(header, column));
        }
      }
    }
    values = Arrays.copyOf(values, count);
  }

  private static String heading(Cells header, int column) {
    return Spelling.unguarded(header.get(column)).trim();
  }

  private int single(Option option, String item) throws IOException {
    List<Integer> found = item == null ? List.of(-1) : find(option, item.trim());
    if (found.size() != 1) {
      throw new ReadOptionException(option, " " + item + " is several columns, expected one");
    }
    return found.get(0);
  }

  /** The columns that have this heading or, if none has, the same in another case. */
  static List<Integer> headed(String name, Cells header, int width) {
    List<Integer> named = new ArrayList<>();
    List<Integer> alike = new ArrayList<>();
    for (int column = 0; header != null && column < width; column++) {
      String heading = heading(header, column);
      if (name.equals(heading) || name.equals("=" + heading)) {
        named.add(column);
      } else if (name.equalsIgnoreCase(heading)) {
        alike.add(column);
      }
    }
    return named.isEmpty() ? alike : named;
  }

  private List<Integer> find(Option option, String item) throws IOException {
    String given = " " + FileErrors.quote(item);
    List<Integer> named = headed(item, header, width);
    if (!item.matches(POSITIONS)) {
      if (named.size() == 1) {
        return named;
      }
      String headings = header == null ? "" : " in " + FileErrors.quote(header.text);
      throw new ReadOptionException(
          option,
          given + " matches " + named.size() + " headings" + headings + "; give a number from 1");
    }
    String[] ends = item.replace("#", "").split("-", -1);
    int first = Integer.parseInt(ends[0]);
    int last = ends[ends.length - 1].isEmpty() ? width : Integer.parseInt(ends[ends.length - 1]);
    if (first < 1 || first > last || last > width) {
      if (named.size() == 1) {
        return named;
      }
      throw new ReadOptionException(
          option, given + " is outside the file's columns, 1 to " + width);
    }
    List<Integer> numbered = new ArrayList<>();
    for (int column = first; column <= last; column++) {
      numbered.add(column - 1);
    }
    if (!named.isEmpty() && !named.equals(numbered)) {
      throw new ReadOptionException(
          option,
          given + " is a heading and a position; write =" + item + " or #" + item + " to choose");
    }
    return numbered;
  }
}
