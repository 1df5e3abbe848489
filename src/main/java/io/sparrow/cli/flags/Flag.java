package io.sparrow.cli.flags;

import java.util.List;

/**
 * One row of a command's table of flags.
 *
 * @param placeholder what stands for the value in the help; empty for a toggle
 * @param choices the only values allowed; empty if any is
 * @param aliases other spellings, which the help leaves out
 */
public record Flag(
    String name, String placeholder, List<String> choices, List<String> aliases, String help) {

  /** A flag that takes no value. */
  public static Flag toggle(String name, String help) {
    return value(name, "", help);
  }

  public static Flag value(String name, String placeholder, String help) {
    return new Flag(name, placeholder, List.of(), List.of(), help);
  }

  /** A flag that takes one of the words between the bars, as in {@code yes|no}. */
  public static Flag choice(String name, String words, String help) {
    return new Flag(name, words, List.of(words.split("\\|")), List.of(), help);
  }

  /** The flag {@code -o}, for a command's main output. */
  public static Flag output(String help) {
    return value("-o", "FILE", help).alias("--output");
  }

  public Flag alias(String spelling) {
    return new Flag(name, placeholder, choices, List.of(spelling), help);
  }

  boolean takesValue() {
    return !placeholder.isEmpty();
  }

  boolean allows(String value) {
    return choices.isEmpty() || choices.contains(value);
  }
}
