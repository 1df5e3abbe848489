package io.sparrow.cli.flags;

import java.util.ArrayList;
import java.util.List;

/** What a command takes. Its words are parsed by this table, and its help is made from it. */
public final class Syntax {
  private static final String REPEATS = "...";

  private static final FlagGroup COMMON =
      FlagGroup.of(
          "Every command",
          Flag.value("--threads", "N", "default: all cores; never changes a result"),
          Flag.toggle("--help", "show this page"));

  private final String name;
  private final List<String> operands;
  private final List<FlagGroup> groups = new ArrayList<>(List.of(COMMON));
  private List<String> about = List.of();
  private String usualFlags = "";
  private String example = "";

  private Syntax(String name, List<String> operands) {
    this.name = name;
    this.operands = operands;
  }

  /** An operand that ends in three dots may be given more than once. */
  public static Syntax of(String name, String... operands) {
    return new Syntax(name, List.of(operands));
  }

  /** The flags that the line of usage shows after the operands. */
  public Syntax usually(String flags) {
    usualFlags = " " + flags;
    return this;
  }

  /** What the command does. The first line also stands in the list of commands. */
  public Syntax about(String... lines) {
    about = List.of(lines);
    return this;
  }

  public Syntax flags(String title, Flag... flags) {
    return flags(FlagGroup.of(title, flags));
  }

  public Syntax flags(FlagGroup group) {
    groups.add(groups.size() - 1, group);
    return this;
  }

  /** The words of an example, after the command's name. */
  public Syntax example(String words) {
    example = " " + words;
    return this;
  }

  public String name() {
    return name;
  }

  public List<FlagGroup> groups() {
    return groups;
  }

  /** The flag of this name or alias, or null. */
  public Flag flag(String spelling) {
    for (FlagGroup group : groups) {
      for (Flag flag : group.flags()) {
        if (flag.name().equals(spelling) || flag.aliases().contains(spelling)) {
          return flag;
        }
      }
    }
    return null;
  }

  List<String> description() {
    return about;
  }

  String usage() {
    return (name + " " + String.join(" ", operands)).strip() + usualFlags;
  }

  String exampleLine() {
    return name + example;
  }

  void checkOperands(List<String> given) {
    if (given.size() < operands.size()) {
      String operand = operands.get(given.size()).replace(REPEATS, "");
      throw new UsageException(operand + " is missing: " + usage());
    }
    boolean repeats = !operands.isEmpty() && operands.get(operands.size() - 1).endsWith(REPEATS);
    if (given.size() > operands.size() && !repeats) {
      throw new UsageException(given.get(operands.size()) + " is one word too many: " + usage());
    }
  }
}
