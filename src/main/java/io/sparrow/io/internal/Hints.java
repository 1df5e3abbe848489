package io.sparrow.io.internal;

/** What the user has said about a file. Null or 0 leaves a matter to the reader. */
public final class Hints implements Cloneable {
  public String columns;
  public String idColumn;
  public String labelColumn;
  public boolean missing;
  public char delimiter;
  public char decimal;
  public Boolean header;
  public Boolean indexColumn;
  public int width;
  public Boolean zeroBased;

  boolean picksColumns() {
    return columns != null
        || idColumn != null
        || labelColumn != null
        || Boolean.TRUE.equals(indexColumn);
  }

  @Override
  public Hints clone() {
    try {
      return (Hints) super.clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
