package io.sparrow.kernel.dispatch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Tells when the JVM leaves half of each register unused, as it does on Skylake Xeons. */
public final class WiderVectors {
  /** What the Vector API needs for 512 bits. The Xeon Phi has the first alone. */
  private static final List<String> AVX_512 =
      List.of("avx512f", "avx512dq", "avx512bw", "avx512vl");

  /** A clause to end the backend's reason with, or nothing. */
  public static final String ADVICE =
      Dispatch.VECTOR && Dispatch.READS_FLAGS ? advice(new JvmFlags().avxLevel(), cpuFlags()) : "";

  private WiderVectors() {}

  static String advice(int avxLevel, String cpuFlags) {
    boolean helps = avxLevel < 3 && List.of(cpuFlags.split("\\s+")).containsAll(AVX_512);
    return helps ? "; this CPU has 512-bit vectors, which -XX:UseAVX=3 turns on" : "";
  }

  /** The JVM hides what it does not use, so only Linux can tell. */
  private static String cpuFlags() {
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      return lines.filter(line -> line.startsWith("flags")).findFirst().orElse("");
    } catch (IOException | SecurityException unknown) {
      return "";
    }
  }
}
