package io.sparrow.cli.flags;

/** A fault in the command line itself. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UsageException(String message) {
    super(message);
  }
}
