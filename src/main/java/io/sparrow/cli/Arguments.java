package io.sparrow.cli;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A parsed command line. It notes which flags are read, so that one which the chosen method never
 * asks for is refused and not ignored.
 */
final class Arguments {
  private static final Map<String, String> ALIASES =
      Map.of("--output", "-o", "--center", "--centre", "--standardize", "--standardise");

  final List<String> operands = new ArrayList<>();

  /** The files that no output may replace. */
  final List<Path> inputs = new ArrayList<>();

  private final Map<String, String> values = new LinkedHashMap<>();
  private final Set<String> read = new HashSet<>();

  /** What stands for the value of each flag that the command has; empty for a switch. */
  private final Map<String, String> placeholders = new HashMap<>();

  /** Parses a command's name and the words after it. */
  Arguments(String[] words) {
    String[] page = Help.of(words[0]).split("\n");
    for (String line : page) {
      if (line.startsWith("  -")) {
        String[] parts = (line.trim() + " ").split(" ", 3);
        placeholders.put(parts[0], parts[1]);
      }
    }
    boolean flagsEnded = false;
    for (int i = 1; i < words.length; i++) {
      if (flagsEnded || !words[i].startsWith("-")) {
        operands.add(words[i]);
      } else if (words[i].equals("--")) {
        flagsEnded = true;
      } else {
        String[] parts = words[i].split("=", 2);
        String flag = ALIASES.getOrDefault(parts[0], parts[0]);
        if (!accepts(flag)) {
          throw new UsageException(
              words[0] + " has no flag " + parts[0] + "; see " + words[0] + " --help");
        }
        String value = parts.length > 1 ? parts[1] : "";
        if (!placeholders.get(flag).isEmpty() && parts.length == 1 && i + 1 < words.length) {
          value = words[++i].startsWith("--") ? "" : words[i];
        }
        add(flag, value);
      }
    }
    checkOperands(page[0].substring(page[0].indexOf(words[0])));
  }

  boolean accepts(String flag) {
    return placeholders.containsKey(flag);
  }

  private void add(String flag, String value) {
    String placeholder = placeholders.get(flag);
    if (value.isEmpty() != placeholder.isEmpty()) {
      throw new UsageException(
          flag + (value.isEmpty() ? " needs a value: " + placeholder : " takes no value"));
    }
    if (values.put(flag, value) != null) {
      throw new UsageException(flag + " is given twice");
    }
    if (placeholder.contains("|") && !value.matches(placeholder)) {
      throw refuse(flag, placeholder);
    }
  }

  /** The usage has the command's name and then its operands, up to its first flag. */
  private void checkOperands(String usage) {
    String[] words = usage.split(" -")[0].split(" ");
    int wanted = words.length - 1;
    if (operands.size() < wanted) {
      String operand = words[operands.size() + 1].replace("...", "");
      throw new UsageException(operand + " is missing: " + usage);
    }
    if (operands.size() > wanted && !usage.contains("...")) {
      throw new UsageException(operands.get(wanted) + " is one word too many: " + usage);
    }
  }

  UsageException refuse(String flag, String expected) {
    return new UsageException(flag + " is " + values.get(flag) + ", expected " + expected);
  }

  /** Whether any of the flags is there, without counting them as read. */
  boolean given(String... flags) {
    for (String flag : flags) {
      if (values.containsKey(flag)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a flag is there, which the caller then acts on. */
  boolean has(String flag) {
    read.add(flag);
    return given(flag);
  }

  /** The value of a flag, or nothing, without counting it as read. */
  String peek(String flag) {
    return values.getOrDefault(flag, "");
  }

  /** Gives flags other values, as cross-validation does with each of a list. */
  void set(Map<String, String> settings) {
    values.putAll(settings);
  }

  String text(String flag, String otherwise) {
    return has(flag) ? values.get(flag) : otherwise;
  }

  boolean yes(String flag, boolean otherwise) {
    return has(flag) ? text(flag, "").equals("yes") : otherwise;
  }

  Path operand(int index) {
    inputs.add(Path.of(operands.get(index)));
    return inputs.get(inputs.size() - 1);
  }

  /** The file that a flag names, or null. */
  Path input(String flag) {
    if (!has(flag)) {
      return null;
    }
    inputs.add(Path.of(text(flag, "")));
    return inputs.get(inputs.size() - 1);
  }

  long seed() {
    try {
      return Long.parseLong(text("--seed", "0"));
    } catch (NumberFormatException e) {
      throw refuse("--seed", "a whole number");
    }
  }

  /** A finite number of at least 0, which may be written as a fraction. */
  double number(String flag, double otherwise) {
    return has(flag) ? parse(flag, text(flag, "")) : otherwise;
  }

  private double parse(String flag, String text) {
    String[] parts = text.trim().split("/", 2);
    double number;
    try {
      number = new BigDecimal(parts[0]).doubleValue();
      number /= parts.length > 1 ? new BigDecimal(parts[1]).doubleValue() : 1;
    } catch (NumberFormatException e) {
      throw refuse(flag, text.contains(",") ? "one number, with no comma" : "a number");
    }
    if (number < 0 || !Double.isFinite(number)) {
      throw refuse(flag, "a finite number of at least 0");
    }
    return number;
  }

  int integer(String flag, int least, int otherwise) {
    return has(flag) ? whole(flag, least, number(flag, 0)) : otherwise;
  }

  /** Whole numbers of at least 1, and a single 0 if the flag is absent. */
  int[] counts(String flag) {
    String[] items = text(flag, "").split(",", -1);
    int[] counts = new int[items.length];
    for (int i = 0; i < counts.length && given(flag); i++) {
      counts[i] = whole(flag, 1, parse(flag, items[i]));
    }
    return counts;
  }

  private int whole(String flag, int least, double number) {
    if (number < least || number != (int) number) {
      throw refuse(flag, "a whole number from " + least + " to " + Integer.MAX_VALUE);
    }
    return (int) number;
  }

  /** Requires the first flag, unless one of the others stands in for it. */
  void require(String... flags) {
    if (!given(flags)) {
      throw new UsageException(
          flags[0] + " " + placeholders.get(flags[0]) + " is needed; see --help");
    }
  }

  void atMostOne(String... flags) {
    String first = null;
    for (String flag : flags) {
      if (given(flag) && first != null) {
        throw new UsageException(first + " and " + flag + " exclude each other");
      }
      first = given(flag) ? flag : first;
    }
  }

  void refuseUnread(String choice) {
    for (String flag : values.keySet()) {
      if (!read.contains(flag)) {
        throw new UsageException(flag + " does not apply to " + choice);
      }
    }
  }
}
