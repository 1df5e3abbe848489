package io.sparrow.cli.flags;

import java.util.List;

/** Lays out the pages of {@code --help}. */
public final class Help {
  private static final String LAUNCH = "java --add-modules jdk.incubator.vector -jar sparrow.jar";
  private static final String GAP = "  ";
  private static final int COMMAND_WIDTH = 9;
  private static final int FLAG_WIDTH = 22;

  private Help() {}

  public static String overview(List<Syntax> commands) {
    StringBuilder page = new StringBuilder("Usage: " + LAUNCH + " COMMAND ...\n\n");
    for (Syntax command : commands) {
      page.append(row(command.name(), COMMAND_WIDTH, command.description().get(0)));
    }
    return page
        + "\nCOMMAND --help lists its flags, with an example. --version gives the version.\n";
  }

  public static String page(Syntax command) {
    StringBuilder page = new StringBuilder("Usage: sparrow " + command.usage() + "\n\n");
    page.append(String.join("\n", command.description())).append('\n');
    for (FlagGroup group : command.groups()) {
      page.append('\n').append(group.title()).append(":\n");
      for (Flag flag : group.flags()) {
        page.append(row((flag.name() + " " + flag.placeholder()).strip(), FLAG_WIDTH, flag.help()));
      }
    }
    return page + "\nExample:\n  " + LAUNCH + " \\\n    " + command.exampleLine() + "\n";
  }

  /** The text moves to a line of its own if the term is wider than its column. */
  private static String row(String term, int width, String text) {
    String padding =
        term.length() > width ? "\n" + GAP + " ".repeat(width) : " ".repeat(width - term.length());
    return GAP + term + padding + GAP + text + "\n";
  }
}
