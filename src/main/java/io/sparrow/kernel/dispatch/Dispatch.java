package io.sparrow.kernel.dispatch;

/** Chooses between the vector and the scalar kernels, once, and keeps the reason. */
public final class Dispatch {
  private static final String PROPERTY = "sparrow.backend";
  private static final int NARROWEST_BITS = 128;
  private static boolean flagsAreReadable;
  private static final Dispatch CHOICE = choose(System.getProperty(PROPERTY, "auto"));

  public static final boolean VECTOR = CHOICE.bits > Double.SIZE;
  public static final int BITS = CHOICE.bits;
  public static final String REASON = CHOICE.reason;

  /** Without the instruction, a fused multiply-add goes through {@code BigDecimal}. */
  public static final boolean FUSED = CHOICE.fused;

  /** Whether the kernels that are written for FMA alone can run. */
  public static final boolean FUSED_VECTORS = VECTOR && FUSED;

  private final int bits;
  private final boolean fused;
  private final String reason;

  private Dispatch(int bits, boolean fused, String reason) {
    this.bits = bits;
    this.fused = fused;
    this.reason = reason;
  }

  private static Dispatch choose(String wanted) {
    boolean fused = false;
    String obstacle = null;
    try {
      JvmFlags flags = new JvmFlags();
      fused = flags.hasFma();
      flagsAreReadable = true;
      if (!flags.reachesC2()) {
        obstacle = "the C2 compiler is off, and the Vector API is slow without it";
      }
    } catch (LinkageError | RuntimeException unreadable) {
      obstacle =
          "the JVM's flags cannot be read, which takes HotSpot and the module jdk.management";
    }
    return switch (wanted) {
      case "scalar" -> new Dispatch(Double.SIZE, fused, "forced by -D" + PROPERTY + "=scalar");
      case "vector" -> forceVector(fused);
      case "auto" ->
          obstacle == null ? tryVector(fused) : new Dispatch(Double.SIZE, fused, obstacle);
      default ->
          throw new IllegalStateException(
              PROPERTY + " is " + wanted + ", expected auto, vector or scalar");
    };
  }

  private static Dispatch forceVector(boolean fused) {
    Dispatch attempt = tryVector(fused);
    if (attempt.bits == Double.SIZE) {
      throw new IllegalStateException(
          "-D" + PROPERTY + "=vector cannot be honoured: " + attempt.reason);
    }
    return new Dispatch(attempt.bits, fused, "forced by -D" + PROPERTY + "=vector");
  }

  private static Dispatch tryVector(boolean fused) {
    String obstacle;
    if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
      obstacle = "the Vector API is not loaded; start java with --add-modules jdk.incubator.vector";
    } else {
      try {
        int bits = Simd.SPECIES.vectorBitSize();
        if (bits >= NARROWEST_BITS) {
          return new Dispatch(bits, fused, "the Vector API is loaded and C2 is on");
        }
        obstacle = "vectors here are narrower than 128 bits";
      } catch (LinkageError | SecurityException failure) {
        obstacle = "the Vector API failed to start: " + failure;
      }
    }
    return new Dispatch(Double.SIZE, fused, obstacle);
  }

  /** {@code a * b + c}, fused where the hardware can. */
  public static double fma(double a, double b, double c) {
    return FUSED ? Math.fma(a, b, c) : a * b + c;
  }

  public static float fma(float a, float b, float c) {
    return FUSED ? Math.fma(a, b, c) : a * b + c;
  }

  /** The bytes that this thread has allocated, or −1 where the JVM does not tell. */
  public static long allocatedBytes() {
    return flagsAreReadable ? JvmFlags.allocatedBytes() : -1;
  }
}
