package io.sparrow.linalg;

/**
 * A setting or an argument that Sparrow cannot accept. It carries the name apart from the problem,
 * so that a program can point at its own flag or form field.
 */
public final class InvalidSettingException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String setting;
  private final String problem;

  /** The message is the setting's name, a space and the problem. */
  public InvalidSettingException(String setting, String problem) {
    super(setting + " " + problem);
    this.setting = setting;
    this.problem = problem;
  }

  /** The name of the builder's method or of the argument, such as {@code sparsity}. */
  public String setting() {
    return setting;
  }

  /** The message without the name, such as {@code is 0, expected at least 1}. */
  public String problem() {
    return problem;
  }
}
