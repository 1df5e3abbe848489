package io.sparrow.cli;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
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
  final List<String> operands = new ArrayList<>();

  /** The files that no output may replace. */
  final List<Path> inputs = new ArrayList<>();

  private final Map<String, String> values = new LinkedHashMap<>();
  private final Set<String> read = new HashSet<>();

  /** Parses the words after the command's name. */
  Arguments(List<Flag> flags, String[] words) {
    boolean flagsEnded = false;
    for (int i = 1; i < words.length; i++) {
      if (flagsEnded || !words[i].startsWith("-")) {
        operands.add(words[i]);
      } else if (words[i].equals("--")) {
        flagsEnded = true;
      } else {
        String[] parts = words[i].split("=", 2);
        Flag flag = find(flags, parts[0], words[0]);
        String value = parts.length > 1 ? parts[1] : "";
        if (flag.value != null && parts.length == 1 && i + 1 < words.length) {
          value = words[++i].startsWith("--") ? "" : words[i];
        }
        add(flag, value);
      }
    }
  }

  private static Flag find(List<Flag> flags, String word, String command) {
    String spelling =
        switch (word) {
          case "--output" -> "-o";
          case "--center" -> "--centre";
          case "--standardize" -> "--standardise";
          default -> word;
        };
    for (Flag flag : flags) {
      if (flag.spelling.equals(spelling)) {
        return flag;
      }
    }
    throw new UsageException(command + " has no flag " + word + "; see " + command + " --help");
  }

  private void add(Flag flag, String value) {
    if (value.isEmpty() != (flag.value == null)) {
      throw new UsageException(
          flag + (flag.value == null ? " takes no value" : " needs a value: " + flag.value));
    }
    if (values.put(flag.spelling, value) != null) {
      throw new UsageException(flag + " is given twice");
    }
    if (flag.value != null
        && flag.value.contains("|")
        && !List.of(flag.value.split("\\|")).contains(value)) {
      throw refuse(flag, flag.value);
    }
  }

  UsageException refuse(Flag flag, String expected) {
    return new UsageException(flag + " is " + values.get(flag.spelling) + ", expected " + expected);
  }

  /** Whether any of the flags is there, without counting them as read. */
  boolean given(Flag... flags) {
    for (Flag flag : flags) {
      if (values.containsKey(flag.spelling)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a flag is there, which the caller then acts on. */
  boolean has(Flag flag) {
    read.add(flag.spelling);
    return given(flag);
  }

  /** The value of a flag, or nothing, without counting it as read. */
  String peek(Flag flag) {
    return values.getOrDefault(flag.spelling, "");
  }

  /** Gives flags other values, as cross-validation does with each of a list. */
  void set(Map<Flag, String> settings) {
    for (Map.Entry<Flag, String> setting : settings.entrySet()) {
      values.put(setting.getKey().spelling, setting.getValue());
    }
  }

  String text(Flag flag, String otherwise) {
    return has(flag) ? values.get(flag.spelling) : otherwise;
  }

  boolean yes(Flag flag, boolean otherwise) {
    return has(flag) ? text(flag, "").equals("yes") : otherwise;
  }

  Path operand(int index) {
    inputs.add(Path.of(operands.get(index)));
    return inputs.get(inputs.size() - 1);
  }

  /** The file that a flag names, or null. */
  Path input(Flag flag) {
    if (!has(flag)) {
      return null;
    }
    inputs.add(Path.of(text(flag, "")));
    return inputs.get(inputs.size() - 1);
  }

  long seed() {
    try {
      return Long.parseLong(text(Flag.SEED, "0"));
    } catch (NumberFormatException e) {
      throw refuse(Flag.SEED, "a whole number");
    }
  }

  /** A finite number of at least 0, which may be written as a fraction. */
  double number(Flag flag, double otherwise) {
    return has(flag) ? parse(flag, text(flag, "")) : otherwise;
  }

  private double parse(Flag flag, String text) {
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

  int integer(Flag flag, int least, int otherwise) {
    return has(flag) ? whole(flag, least, number(flag, 0)) : otherwise;
  }

  /** Whole numbers of at least 1, and a single 0 if the flag is absent. */
  int[] counts(Flag flag) {
    String[] items = text(flag, "").split(",", -1);
    int[] counts = new int[items.length];
    for (int i = 0; i < counts.length && given(flag); i++) {
      counts[i] = whole(flag, 1, parse(flag, items[i]));
    }
    return counts;
  }

  private int whole(Flag flag, int least, double number) {
    if (number < least || number != (int) number) {
      throw refuse(flag, "a whole number from " + least + " to " + Integer.MAX_VALUE);
    }
    return (int) number;
  }

  /** Requires the first flag, unless one of the others stands in for it. */
  void require(Flag... flags) {
    if (!given(flags)) {
      throw new UsageException(flags[0] + " " + flags[0].value + " is needed; see --help");
    }
  }

  void atMostOne(Flag... flags) {
    Flag first = null;
    for (Flag flag : flags) {
      if (given(flag) && first != null) {
        throw new UsageException(first + " and " + flag + " exclude each other");
      }
      first = given(flag) ? flag : first;
    }
  }

  void refuseUnread(String choice) {
    for (String spelling : values.keySet()) {
      if (!read.contains(spelling)) {
        throw new UsageException(spelling + " does not apply to " + choice);
      }
    }
  }
}
