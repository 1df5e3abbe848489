package io.sparrow.cli.flags;

import java.util.List;
import java.util.stream.Stream;

/** Flags that stand under one title in the help. Several commands may share a group. */
public record FlagGroup(String title, List<Flag> flags) {
  public static FlagGroup of(String title, Flag... flags) {
    return new FlagGroup(title, List.of(flags));
  }

  /** This group, with the flags of another after its own. */
  public FlagGroup and(FlagGroup more) {
    return new FlagGroup(title, Stream.concat(flags.stream(), more.flags.stream()).toList());
  }
}
