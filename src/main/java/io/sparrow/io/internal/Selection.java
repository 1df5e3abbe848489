package io.sparrow.io.internal;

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
  private final Hints hints;
  private final Cells header;
  private final int width;

  /** The header is null for a file that has none. */
  Selection(Hints hints, Cells header, int width) throws IOException {
    this.hints = hints;
    this.header = header;
    this.width = width;
    id = single("--id-column", hints.idColumn);
    label = single("--label-column", hints.labelColumn);
  }

  /** A heading by which the options name a column, and so imply a header, or null. */
  static String namedHeading(Hints hints) {
    for (String option : new String[] {hints.columns, hints.idColumn, hints.labelColumn}) {
      for (String item : option == null ? new String[0] : option.split(",")) {
        if (!item.trim().matches(POSITIONS)) {
          return item.trim();
        }
      }
    }
    return null;
  }

  /** Tells rows what they will deliver, and returns the columns of their values. */
  int[] apply(Rows rows, BitSet leftOut) throws IOException {
    List<Integer> picked = new ArrayList<>();
    if (hints.columns != null) {
      for (String item : hints.columns.split(",", -1)) {
        picked.addAll(find("--columns", item.trim()));
      }
    }
    int[] values = new int[hints.columns == null ? width : picked.size()];
    int count = 0;
    for (int i = 0; i < values.length; i++) {
      int column = hints.columns == null ? i : picked.get(i);
      // A label among the values would give the answer away, so it is left out even if picked.
      if (column != label && (hints.columns != null || (column != id && !leftOut.get(column)))) {
        values[count++] = column;
      }
    }
    rows.columns = count;
    rows.labelled |= label >= 0;
    if (id >= 0) {
      rows.idName = header == null || header.get(id).isEmpty() ? "id" : heading(header, id);
    }
    return Arrays.copyOf(values, count);
  }

  private static String heading(Cells header, int column) {
    return TextCells.unguarded(header.get(column)).trim();
  }

  private int single(String flag, String item) throws IOException {
    List<Integer> found = item == null ? List.of(-1) : find(flag, item.trim());
    if (found.size() != 1) {
      throw new IOException(flag + " " + item + " is several columns, expected one");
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

  private List<Integer> find(String flag, String item) throws IOException {
    String option = flag + " " + FileErrors.quote(item);
    List<Integer> named = headed(item, header, width);
    if (!item.matches(POSITIONS)) {
      if (named.size() == 1) {
        return named;
      }
      String headings = header == null ? "" : " in " + FileErrors.quote(header.text);
      throw new IOException(
          option + " matches " + named.size() + " headings" + headings + "; give a number from 1");
    }
    String[] ends = item.replace("#", "").split("-", -1);
    int first = Integer.parseInt(ends[0]);
    int last = ends[ends.length - 1].isEmpty() ? width : Integer.parseInt(ends[ends.length - 1]);
    if (first < 1 || first > last || last > width) {
      if (named.size() == 1) {
        return named;
      }
      throw new IOException(option + " is outside the file's columns, 1 to " + width);
    }
    List<Integer> numbered = new ArrayList<>();
    for (int column = first; column <= last; column++) {
      numbered.add(column - 1);
    }
    if (!named.isEmpty() && !named.equals(numbered)) {
      throw new IOException(
          option + " is a heading and a position; write =" + item + " or #" + item + " to choose");
    }
    return numbered;
  }
}
