package io.sparrow.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a main class in a JVM of its own, for tests of heap limits, collectors and cold starts. */
public final class ChildJvm {
  public static final String SIMD = "--add-modules=jdk.incubator.vector";

  private ChildJvm() {}

  /** Returns what it printed, on either stream. Fails unless it exits with 0. */
  public static String run(List<String> flags, Class<?> main, Object... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(flags);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    for (Object argument : arguments) {
      command.add(argument.toString());
    }
    Path log = Files.createTempFile("child", ".log");
    Process child =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertTrue(child.waitFor(5, TimeUnit.MINUTES), "the child JVM did not end");
      String output = Files.readString(log);
      assertEquals(0, child.exitValue(), output);
      return output;
    } finally {
      child.destroyForcibly();
      Files.delete(log);
    }
  }
}
