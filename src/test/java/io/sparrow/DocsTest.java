package io.sparrow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs every Java example of the manual, and follows its links. */
class DocsTest {
  private static final Pattern EXAMPLE = Pattern.compile("```java\\R(.*?)```", Pattern.DOTALL);
  private static final Pattern LINK = Pattern.compile("]\\(([^)#:]+)(#[^)]*)?\\)");
  private static final String IMPORTS =
      """
      import io.sparrow.classify.*; import io.sparrow.coding.*; import io.sparrow.image.*;
      import io.sparrow.io.*; import io.sparrow.learning.*; import io.sparrow.linalg.*;
      import io.sparrow.coding.Dictionary;
      import java.io.*; import java.nio.file.*; import java.time.*;
      import java.util.*; import java.util.concurrent.*;
      """;

  private static List<Path> pages() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("docs"))) {
      return Stream.concat(
              Stream.of(Path.of("README.md")),
              files.filter(file -> file.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  @TestFactory
  Stream<DynamicTest> examplesRun(@TempDir Path folder) throws IOException {
    List<String> names = new ArrayList<>();
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-encoding", "UTF-8", "-proc:none", "-cp", System.getProperty("java.class.path")));
    for (Path page : pages()) {
      for (Matcher example = EXAMPLE.matcher(Files.readString(page)); example.find(); ) {
        String name = page.getFileName().toString().replaceAll("\\W", "_") + names.size();
        String source =
            IMPORTS
                + "public class "
                + name
                + " { public static void run() throws Exception {\n"
                + example.group(1)
                + "} }";
        arguments.add(Files.writeString(folder.resolve(name + ".java"), source).toString());
        names.add(name);
      }
    }
    assertFalse(names.isEmpty());
    assertEquals(
        0,
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, arguments.toArray(String[]::new)));
    URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
    return names.stream()
        .map(name -> dynamicTest(name, () -> loader.loadClass(name).getMethod("run").invoke(null)));
  }

  @Test
  void linksLeadToFiles() throws IOException {
    for (Path page : pages()) {
      for (Matcher link = LINK.matcher(Files.readString(page)); link.find(); ) {
        assertTrue(
            Files.exists(page.resolveSibling(link.group(1))), page + " links to " + link.group(1));
      }
    }
  }
}
