package io.sparrow.io.rows;

import java.util.ArrayList;
import java.util.List;

/** The heading of each column of a table, and the line that they come from. */
public record Header(List<String> headings, String line) {
  /** The columns that have this heading or, if none has, the same in another case or after a #. */
  public List<Integer> columnsHeaded(String name) {
    List<Integer> named = new ArrayList<>();
    List<Integer> alike = new ArrayList<>();
    for (int column = 0; column < headings.size(); column++) {
      String heading = headings.get(column);
      if (name.equals(heading) || name.equals("=" + heading)) {
        named.add(column);
      } else if (name.equalsIgnoreCase(heading)
          || (column == 0
              && heading.matches("#\\D.*")
              && name.equalsIgnoreCase(heading.substring(1)))) {
        alike.add(column);
      }
    }
    return named.isEmpty() ? alike : named;
  }
}
