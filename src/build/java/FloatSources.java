import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Derives the single-precision classes from the double-precision ones, line for line. The build
 * runs it as {@code java FloatSources.java PROJECT}; docs/architecture.md has the rules.
 */
public final class FloatSources {
  private static final String MARK = "// Also derived in single precision.";
  private static final String KEPT_LINE = "// double in both";
  private static final String CAST = "/* (float) */";

  private static final Map<String, String> WORDS =
      Map.of(
          "double", "float",
          "ofDoubles", "ofFloats",
          "Double", "Float",
          "DoubleVector", "FloatVector",
          "DoubleBuffer", "FloatBuffer",
          "LongVector", "IntVector",
          "doubleToRawLongBits", "floatToRawIntBits",
          "reinterpretAsLongs", "reinterpretAsInts",
          "reinterpretAsDoubles", "reinterpretAsFloats");

  private static final String NUMBER =
      "0x[\\da-fA-F.]+p[+-]?\\d+|\\d[\\d_]*(?:\\.\\d+(?:e[+-]?\\d+)?|e[+-]?\\d+)";

  /** The first alternative that matches wins, so nothing is found inside a comment or a string. */
  private static final Pattern TOKEN =
      Pattern.compile(
          String.join(
              "|",
              "(?<kept>^.*" + KEPT_LINE + "$)",
              "(?:" + NUMBER + "|\\w+)\\s+/\\* float: (?<instead>.*?) \\*/",
              "(?<comment>//.*|/\\*(?s:.*?)\\*/)",
              "\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'",
              "(?<widening>Math\\.(?:sqrt|hypot|exp|log|pow)\\b|\\w+\\.nextGaussian\\b)",
              "(?<number>" + NUMBER + ")\\b",
              "(?<word>\\w+)"),
          Pattern.MULTILINE);

  private static final Pattern CODE_IN_COMMENT = Pattern.compile("\\{@(?:link|code)\\s[^}]*}");
  private static final Pattern WORD = Pattern.compile("\\w+");

  /** A marked file, whose {@code path} starts at its package. */
  private record Source(Path path, String text) {
    String name() {
      return path.getFileName().toString().replace(".java", "");
    }

    boolean sees(Source other) {
      String qualified = other.path.getParent().toString().replace(File.separatorChar, '.');
      return path.getParent().equals(other.path.getParent())
          || text.contains(qualified + "." + other.name() + ";")
          || text.contains(qualified + "." + other.name() + ".");
    }
  }

  private final Map<String, String> names = new HashMap<>(WORDS);

  private FloatSources(Source source, List<Source> marked) {
    marked.stream().filter(source::sees).forEach(s -> names.put(s.name(), "Float" + s.name()));
  }

  public static void main(String[] arguments) throws IOException {
    Path project = Path.of(arguments[0]);
    List<Source> main = marked(project.resolve("src/main/java"));
    List<Source> tests = marked(project.resolve("src/test/java"));
    List<Source> all = Stream.concat(main.stream(), tests.stream()).toList();
    derive(main, main, project.resolve("target/generated-sources/float"));
    derive(tests, all, project.resolve("target/generated-test-sources/float"));
  }

  private static List<Source> marked(Path root) throws IOException {
    List<Source> sources = new ArrayList<>();
    for (Path file : javaFiles(root)) {
      String text = Files.readString(file);
      if (text.startsWith(MARK)) {
        sources.add(new Source(root.relativize(file), text));
      }
    }
    return sources;
  }

  /** Leaves unchanged files alone, so that the compiler does too, and deletes stale ones. */
  private static void derive(List<Source> sources, List<Source> marked, Path output)
      throws IOException {
    Set<Path> stale = javaFiles(Files.createDirectories(output));
    for (Source source : sources) {
      Path file = output.resolve(source.path).resolveSibling("Float" + source.name() + ".java");
      String text =
          ("// Derived from " + source.path.getFileName() + " by the build. Edit that file.")
              + new FloatSources(source, marked).translate(source.text.substring(MARK.length()));
      if (!stale.remove(file) || !Files.readString(file).equals(text)) {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
      }
    }
    for (Path file : stale) {
      Files.delete(file);
    }
  }

  private static Set<Path> javaFiles(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files.filter(file -> file.toString().endsWith(".java")).collect(Collectors.toSet());
    }
  }

  private String translate(String text) {
    Matcher token = TOKEN.matcher(text);
    return token.replaceAll(match -> Matcher.quoteReplacement(translateToken(token)));
  }

  private String translateToken(Matcher token) {
    String text = token.group();
    if (token.group("instead") != null) {
      return token.group("instead");
    } else if (text.equals(CAST)) {
      return "(float)";
    } else if (token.group("comment") != null) {
      return CODE_IN_COMMENT.matcher(text).replaceAll(code -> renameWords(code.group()));
    } else if (token.group("widening") != null) {
      return "(float) " + text;
    } else if (token.group("number") != null) {
      return text + "f";
    }
    return token.group("word") == null ? text : names.getOrDefault(text, text);
  }

  private String renameWords(String code) {
    String renamed = WORD.matcher(code).replaceAll(w -> names.getOrDefault(w.group(), w.group()));
    return Matcher.quoteReplacement(renamed);
  }
}
