package io.sparrow.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.Main;

/** Starts JMH on the whole {@link Catalogue}, unless the options name workloads. */
public final class Launcher {
  private Launcher() {}

  /** Takes JMH's options. */
  public static void main(String[] arguments) throws IOException {
    List<String> options = new ArrayList<>(List.of(arguments));
    addUnlessGiven(options, "work=", Catalogue.whole().names());
    addUnlessGiven(options, "request=", Catalogue.whole().requests());
    Main.main(options.toArray(String[]::new));
  }

  private static void addUnlessGiven(List<String> options, String parameter, List<String> values) {
    if (options.stream().noneMatch(option -> option.contains(parameter))) {
      options.addAll(List.of("-p", parameter + String.join(",", values)));
    }
  }
}
