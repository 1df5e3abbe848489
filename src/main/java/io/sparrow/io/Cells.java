package io.sparrow.io;

import io.sparrow.io.file.FileErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One row of a table, split into cells. A quoted cell may run over several lines. */
final class Cells {
  /** The delimiter of a file that has one cell in each row. */
  static final char NO_DELIMITER = 0;

  /** The number of the row's first line. */
  final long line;

  /** The row's first line, trimmed. */
  final String text;

  /** Whether the line starts with "# ", which is not part of its first cell. */
  final boolean comment;

  boolean firstQuoted;
  int quoted;
  int filled;

  /** Whether a quote is never closed. */
  boolean unfinished;

  private final List<String> cells = new ArrayList<>();

  private Cells(long line, String text) {
    this.line = line;
    this.text = text.trim();
    comment = this.text.startsWith("# ") || this.text.equals("#");
  }

  /** Reads a row, or returns null at the end. A space as the delimiter is any run of blanks. */
  static Cells read(Lines lines, char delimiter) throws IOException {
    String line = lines.next();
    if (line == null) {
      return null;
    }
    Cells row = new Cells(lines.number, line);
    row.split(row.comment ? row.text.substring(1) : line, lines, delimiter);
    return row;
  }

  private void split(String rest, Lines lines, char delimiter) throws IOException {
    boolean blanks = delimiter == ' ';
    for (int at = 0; at <= rest.length(); at++) {
      while (at < rest.length()
          && rest.charAt(at) <= ' '
          && (blanks || rest.charAt(at) != delimiter)) {
        at++;
      }
      if (blanks && at == rest.length()) {
        return;
      }
      String inQuotes = null;
      if (rest.startsWith("\"", at) && !comment) {
        StringBuilder content = new StringBuilder();
        do {
          int close = rest.indexOf('"', ++at);
          while (close < 0) {
            content.append(rest, at, rest.length());
            rest = lines.next();
            unfinished = rest == null || content.length() > Lines.MAX_LENGTH;
            if (unfinished) {
              return;
            }
            at = 0;
            close = rest.indexOf('"');
          }
          content.append(rest, at, close + 1);
          at = close + 1;
        } while (rest.startsWith("\"", at));
        inQuotes = content.substring(0, content.length() - 1);
        firstQuoted |= cells.isEmpty();
        quoted++;
      }
      int start = at;
      while (at < rest.length()
          && (blanks ? rest.charAt(at) > ' ' : rest.charAt(at) != delimiter)) {
        at++;
      }
      String cell = rest.substring(start, at).trim();
      if (inQuotes != null) {
        // Text after the closing quote keeps the quotes, so that "1"2 is no number.
        cell = cell.isEmpty() ? inQuotes : '"' + inQuotes + '"' + cell;
      }
      cells.add(cell);
      filled += cell.isEmpty() ? 0 : 1;
    }
  }

  int size() {
    return cells.size();
  }

  /** A cell, which is empty outside the row. */
  String get(int column) {
    return column >= 0 && column < cells.size() ? cells.get(column) : "";
  }

  /** Moves the headings of R's write.table over their columns. */
  void shiftRight() {
    cells.add(0, "");
  }

  /** The number of cells up to the last that holds something. */
  int used() {
    int used = cells.size();
    while (used > 0 && cells.get(used - 1).isEmpty()) {
      used--;
    }
    return used;
  }

  void requireFinished() throws IOException {
    if (unfinished) {
      throw failure("a quote is never closed");
    }
  }

  IOException failure(String cause) {
    return new IOException("line " + line + ": " + cause);
  }

  IOException failure(int column, String cause) {
    return new IOException(cite(column) + cause);
  }

  /** The row's place and text, with which a message starts. */
  String cite() {
    return "line " + line + ": " + FileErrors.quote(text);
  }

  /** A cell's place and text, with which a message starts. */
  String cite(int column) {
    return "line " + line + ", column " + (column + 1) + ": " + FileErrors.quote(get(column));
  }
}
