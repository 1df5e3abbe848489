package io.sparrow.cli.flags;

import java.util.List;

/** Flags that stand under one title in the help. Several commands may share a group. */
public record FlagGroup(String title, List<Flag> flags) {
  public static FlagGroup of(String title, Flag... flags) {
    return new FlagGroup(title, List.of(flags));
  }
}
