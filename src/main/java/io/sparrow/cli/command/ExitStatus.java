package io.sparrow.cli.command;

/** What the process exits with. */
public final class ExitStatus {
  public static final int SUCCESS = 0;
  public static final int BAD_INPUT = 1;
  public static final int BAD_USAGE = 2;

  private ExitStatus() {}
}
