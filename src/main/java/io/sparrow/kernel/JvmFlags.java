package io.sparrow.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/**
 * What the JVM's flags say about its compiler. The only class that needs {@code jdk.management}.
 */
final class JvmFlags {
  private final HotSpotDiagnosticMXBean flags =
      ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);

  boolean hasFma() {
    return isOn("UseFMA");
  }

  /** Whether hot code ends up in C2, the one compiler known to turn vectors into registers. */
  boolean reachesC2() {
    boolean stopsEarly = isOn("TieredCompilation") && !value("TieredStopAtLevel").equals("4");
    boolean clientOnly =
        value("CompilationMode").equals("quick-only")
            || System.getProperty("java.vm.info", "").contains("emulated-client");
    return isOn("UseCompiler") && !stopsEarly && !clientOnly && !usesGraal();
  }

  private boolean usesGraal() {
    try {
      return isOn("UseJVMCICompiler");
    } catch (IllegalArgumentException hiddenUnlessEnabled) {
      return false;
    }
  }

  private boolean isOn(String flag) {
    return Boolean.parseBoolean(value(flag));
  }

  private String value(String flag) {
    return flags.getVMOption(flag).getValue();
  }
}
