package io.sparrow.io.rows;

/** The user's read options as the readers take them. Null or 0 leaves a matter to the reader. */
public record ReadSettings(
    String columns,
    String idColumn,
    String labelColumn,
    String timeColumn,
    boolean recognisesTime,
    boolean missing,
    char delimiter,
    char decimal,
    Boolean header,
    Boolean indexColumn,
    int width,
    Boolean zeroBased,
    String tensor) {

  /** Whether a column is named as holding something else than values. */
  public boolean namesTextColumn() {
    return idColumn != null || labelColumn != null || timeColumn != null;
  }

  /** Whether the reader is to look for a time column. */
  public boolean seeksTime() {
    return recognisesTime && timeColumn == null && columns == null;
  }
}
