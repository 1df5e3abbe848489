package io.sparrow.kernel.dispatch;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** The JVM's flags and its allocation counter. The only class that needs {@code jdk.management}. */
final class JvmFlags {
  private final HotSpotDiagnosticMXBean flags =
      ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);

  private static ThreadMXBean threads;

  static long allocatedBytes() {
    if (threads == null) {
      threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    }
    return threads.getCurrentThreadAllocatedBytes();
  }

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
