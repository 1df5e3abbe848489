package io.sparrow.cli.flags;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * A parsed command line. It notes which flags are read, so that one which the chosen method never
 * asks for is refused and not ignored.
 */
public final class Arguments {
  private final Syntax syntax;
  private final List<String> operands = new ArrayList<>();
  private final List<Path> inputs = new ArrayList<>();
  private final Map<String, String> values = new LinkedHashMap<>();
  private final Set<String> read = new HashSet<>();

  /** Parses the words after a command's name. */
  public Arguments(Syntax syntax, List<String> words) {
    this.syntax = syntax;
    Iterator<String> rest = words.iterator();
    boolean flagsEnded = false;
    while (rest.hasNext()) {
      String word = rest.next();
      if (flagsEnded || !word.startsWith("-")) {
        operands.add(word);
      } else if (word.equals("--")) {
        flagsEnded = true;
      } else {
        parseFlag(word, rest);
      }
    }
    syntax.checkOperands(operands);
  }

  /** The value follows an equals sign, or is the next word. */
  private void parseFlag(String word, Iterator<String> rest) {
    String[] parts = word.split("=", 2);
    Flag flag = syntax.flag(parts[0]);
    if (flag == null) {
      throw new UsageException(
          syntax.name() + " has no flag " + parts[0] + "; see " + syntax.name() + " --help");
    }
    String value = parts.length > 1 ? parts[1] : "";
    if (flag.takesValue() && parts.length == 1 && rest.hasNext()) {
      String next = rest.next();
      value = next.startsWith("--") ? "" : next;
    }
    if (flag.takesValue() && value.isEmpty()) {
      throw new UsageException(flag.name() + " needs a value: " + flag.placeholder());
    }
    if (!flag.takesValue() && !value.isEmpty()) {
      throw new UsageException(flag.name() + " takes no value");
    }
    if (values.put(flag.name(), value) != null) {
      throw new UsageException(flag.name() + " is given twice");
    }
    if (!flag.allows(value)) {
      throw refuse(flag.name(), flag.placeholder());
    }
  }

  public List<String> operands() {
    return operands;
  }

  /** The files that were taken as inputs so far, which no output may replace. */
  public List<Path> inputs() {
    return inputs;
  }

  public UsageException refuse(String flag, String expected) {
    return new UsageException(flag + " is " + values.get(flag) + ", expected " + expected);
  }

  /** Whether any of the flags is there, without counting them as read. */
  public boolean given(String... flags) {
    for (String flag : flags) {
      if (values.containsKey(flag)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a flag is there, which the caller then acts on. */
  public boolean has(String flag) {
    read.add(flag);
    return given(flag);
  }

  /** The value of a flag, or nothing, without counting it as read. */
  public String peek(String flag) {
    return values.getOrDefault(flag, "");
  }

  /** Gives flags other values, as cross-validation does with each of a list. */
  public void set(Map<String, String> settings) {
    values.putAll(settings);
  }

  /** The value of a flag that is needed, or known to be there. */
  public String text(String flag) {
    require(flag);
    return text(flag, "");
  }

  public String text(String flag, String otherwise) {
    return has(flag) ? values.get(flag) : otherwise;
  }

  public boolean yes(String flag, boolean otherwise) {
    return has(flag) ? text(flag, "").equals("yes") : otherwise;
  }

  public Path operand(int index) {
    inputs.add(Path.of(operands.get(index)));
    return inputs.get(inputs.size() - 1);
  }

  /** The file that a flag names, or null. */
  public Path input(String flag) {
    if (!has(flag)) {
      return null;
    }
    inputs.add(Path.of(text(flag, "")));
    return inputs.get(inputs.size() - 1);
  }

  public long seed() {
    try {
      return Long.parseLong(text("--seed", "0"));
    } catch (NumberFormatException e) {
      throw refuse("--seed", "a whole number");
    }
  }

  /** A finite number of at least 0, which may be written as a fraction. */
  public double number(String flag) {
    return parse(flag, text(flag));
  }

  public double number(String flag, double otherwise) {
    return has(flag) ? number(flag) : otherwise;
  }

  public OptionalDouble number(String flag, OptionalDouble otherwise) {
    return has(flag) ? OptionalDouble.of(number(flag)) : otherwise;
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

  public int integer(String flag, int least) {
    return whole(flag, least, number(flag));
  }

  public int integer(String flag, int least, int otherwise) {
    return has(flag) ? integer(flag, least) : otherwise;
  }

  /** Whole numbers of at least 1, and a single 0 if the flag is absent. */
  public int[] counts(String flag) {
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
  public void require(String... flags) {
    if (!given(flags)) {
      throw new UsageException(
          flags[0] + " " + syntax.flag(flags[0]).placeholder() + " is needed; see --help");
    }
  }

  public void atMostOne(String... flags) {
    String first = null;
    for (String flag : flags) {
      if (given(flag) && first != null) {
        throw new UsageException(first + " and " + flag + " exclude each other");
      }
      first = given(flag) ? flag : first;
    }
  }

  public void refuseUnread(String choice) {
    for (String flag : values.keySet()) {
      if (!read.contains(flag)) {
        throw new UsageException(flag + " does not apply to " + choice);
      }
    }
  }
}
