package io.sparrow.cli.tables;

import io.sparrow.io.archive.Archive;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The headings of the table that a model was learned from, kept in its file. Values go by position,
 * so a later table with its columns in another order would give wrong answers in silence.
 */
public final class Headings {
  private static final String ENTRY = "headings";

  private Headings() {}

  /** Adds headings to a saved model, if there are both. */
  public static void save(List<String> headings, Path model) throws IOException {
    if (model != null && !headings.isEmpty()) {
      Archive archive = Archive.read(model);
      archive.put(ENTRY, headings.toArray(new String[0]));
      archive.save(model);
    }
  }

  /** Refuses a table that has the headings of a model, or of another table, in another order. */
  public static void requireOrder(List<String> headings, Path data, List<String> own, Path model)
      throws IOException {
    if (reordered(own, headings) || reordered(folded(own), folded(headings))) {
      String list = String.join(",", own);
      throw new IOException(
          data
              + ": its columns are in another order than those of "
              + model
              + "; pass --columns "
              + list);
    }
  }

  private static boolean reordered(List<String> these, List<String> those) {
    return !these.equals(those) && Set.copyOf(these).equals(Set.copyOf(those));
  }

  /** As --columns matches them, whatever their case. */
  private static List<String> folded(List<String> headings) {
    return headings.stream().map(heading -> heading.toLowerCase(Locale.ROOT)).toList();
  }
}
